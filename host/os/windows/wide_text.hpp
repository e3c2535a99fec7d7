// Windows' own calls take and give UTF-16.
#pragma once

#include <boost/locale/encoding_utf.hpp>
#include <string>
#include <string_view>

namespace amazons::host {

inline std::wstring widen(std::string_view text) {
  return boost::locale::conv::utf_to_utf<wchar_t>(text.data(), text.data() + text.size());
}

inline std::string narrow(std::wstring_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
}

}  // namespace amazons::host
