#include "core/records/marked_text.hpp"

#include <array>
#include <boost/locale/encoding_utf.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

template <class Unit>
std::string MarkedText::decode_units(std::string_view bytes, bool is_last) try {
  namespace conv = boost::locale::conv;
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
    const std::size_t place = (encoding_->is_big_endian ? ~i : i) % sizeof(Unit);
    units[i / sizeof(Unit)] |=
        static_cast<Unit>(Unit{static_cast<unsigned char>(bytes[i])} << 8 * place);
  }
  if (!units.empty() && boost::locale::utf::utf_traits<Unit>::trail_length(units.back()) > 0)
    units.pop_back();
  cut_character_ = bytes.substr(units.size() * sizeof(Unit));
  if (is_last && !cut_character_.empty()) throw conv::conversion_error();
  return conv::utf_to_utf<char>(units, conv::stop);
} catch (const boost::locale::conv::conversion_error&) {
  throw InputError(
      "is not in UTF-{}, though its byte-order mark says so. It may be cut short or damaged: save "
      "it again.",
      8 * sizeof(Unit));
}

void MarkedText::decode(std::string& block, bool is_last) {
  if (!encoding_) {
    using namespace std::string_view_literals;
    constexpr std::array<Encoding, 6> kEncodings{{{kByteOrderMark},
                                                  {"\xff\xfe\0\0"sv, 4},
                                                  {"\0\0\xfe\xff"sv, 4, true},
                                                  {"\xff\xfe", 2},
                                                  {"\xfe\xff", 2, true},
                                                  {""}}};
    encoding_ = *std::ranges::find_if(
        kEncodings, [&](const Encoding& encoding) { return block.starts_with(encoding.mark); });
    block.erase(0, encoding_->mark.size());
  }
  if (encoding_->width == 2) block = decode_units<char16_t>(cut_character_ + block, is_last);
  if (encoding_->width == 4) block = decode_units<char32_t>(cut_character_ + block, is_last);
}

}  // namespace amazons::host
