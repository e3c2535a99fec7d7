#include "os/open_browser.hpp"

#include <windows.h>
// After windows.h.
#include <shellapi.h>

#include "os/windows/wide_text.hpp"

namespace amazons::host {

bool open_browser(const std::string& address) {
  constexpr INT_PTR kLastErrorCode = 32;
  return reinterpret_cast<INT_PTR>(::ShellExecuteW(nullptr, L"open", widen(address).c_str(),
                                                   nullptr, nullptr, SW_SHOWNORMAL)) >
         kLastErrorCode;
}

}  // namespace amazons::host
