#include "os/decoding.hpp"

#include <boost/locale/conversion.hpp>
#include <boost/locale/encoding.hpp>
#include <boost/locale/generator.hpp>

namespace amazons::host {

std::optional<std::string> decode_to_utf8(const std::string& bytes, const std::string& encoding) {
  namespace conv = boost::locale::conv;
  // To iconv, Shift JIS has a yen sign in place of the backslash, which no file's writer means.
  const std::string name = replace_all(replace_all(lower(encoding), "-", ""), "_", "");
  try {
    return conv::to_utf<char>(bytes, name == "shiftjis" || name == "sjis" ? "CP932" : encoding,
                              conv::stop);
  } catch (const conv::invalid_charset_error&) {
    throw unknown_encoding(encoding);
  } catch (const conv::conversion_error&) {
    return std::nullopt;
  }
}

namespace {

const std::locale& utf8_locale() {
  static const std::locale locale = boost::locale::generator()("en_US.UTF-8");
  return locale;
}

}  // namespace

std::string folded(const std::string& utf8) {
  return boost::locale::fold_case(utf8, utf8_locale());
}

std::string composed(const std::string& utf8) {
  return boost::locale::normalize(utf8, boost::locale::norm_nfc, utf8_locale());
}

}  // namespace amazons::host
