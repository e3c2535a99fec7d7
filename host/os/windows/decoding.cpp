// Debian has no MinGW build of Boost.Locale, so the system converts. It knows only numbers.
#include "os/decoding.hpp"

#include <windows.h>

#include <map>

#include "core/base/text.hpp"
#include "os/windows/wide_text.hpp"

namespace amazons::host {

namespace {

constexpr UINT kUtf16 = 1200;

UINT code_page_of(const std::string& encoding) {
  static const std::map<std::string, UINT, std::less<>> named{
      {"utf8", CP_UTF8}, {"utf16", kUtf16},  {"utf16le", kUtf16}, {"gbk", 936},
      {"gb2312", 936},   {"gb18030", 54936}, {"big5", 950},       {"shiftjis", 932},
      {"sjis", 932},     {"euckr", 949},     {"iso88592", 28592}, {"iso885915", 28605},
      {"koi8r", 20866},  {"eucjp", 20932},   {"latin1", 28591},   {"iso88591", 28591}};
  const std::string plain = replace_all(replace_all(lower(encoding), "-", ""), "_", "");
  if (named.contains(plain)) return named.at(plain);
  std::string_view number = plain;
  if (!take_prefix(number, "cp") && !take_prefix(number, "windows"))
    throw unknown_encoding(encoding);
  const auto page = static_cast<UINT>(parse_integer(number).value_or(0));
  if (!::IsValidCodePage(page)) throw unknown_encoding(encoding);
  return page;
}

}  // namespace

std::optional<std::string> decode_to_utf8(const std::string& bytes, const std::string& encoding) {
  if (replace_all(lower(encoding), "-", "") == "utf16be") {
    std::string swapped = bytes;
    for (std::size_t i = 1; i < swapped.size(); i += 2) std::swap(swapped[i - 1], swapped[i]);
    return decode_to_utf8(swapped, "utf16le");
  }
  const UINT page = code_page_of(encoding);
  if (page == kUtf16) {
    if (bytes.size() % 2 != 0 || bytes.starts_with("\xfe\xff")) return std::nullopt;
    return narrow({reinterpret_cast<const wchar_t*>(bytes.data()), bytes.size() / 2});
  }
  const auto size = static_cast<int>(bytes.size());
  std::wstring wide(size, L'\0');
  wide.resize(
      ::MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size));
  return wide.empty() && size > 0 ? std::nullopt : std::optional(narrow(wide));
}

std::string folded(const std::string& utf8) {
  std::wstring text = widen(utf8);
  const auto size = static_cast<int>(text.size());
  ::LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, text.data(), size, text.data(), size);
  return narrow(text);
}

std::string composed(const std::string& utf8) {
  const std::wstring parted = widen(utf8);
  const auto size = static_cast<int>(parted.size());
  std::wstring whole(size, L'\0');
  whole.resize(::FoldStringW(MAP_PRECOMPOSED, parted.data(), size, whole.data(), size));
  return whole.empty() ? utf8 : narrow(whole);
}

}  // namespace amazons::host
