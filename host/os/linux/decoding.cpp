#include "os/decoding.hpp"

#include <boost/locale/encoding.hpp>

namespace amazons::host {

std::optional<std::string> decode_to_utf8(const std::string& bytes, const std::string& encoding) {
  namespace conv = boost::locale::conv;
  try {
    return conv::to_utf<char>(bytes, encoding, conv::stop);
  } catch (const conv::invalid_charset_error&) {
    throw UnknownEncoding{};
  } catch (const conv::conversion_error&) {
    return std::nullopt;
  }
}

}  // namespace amazons::host
