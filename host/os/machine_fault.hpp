#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace amazons::host {

// True for an error that would hit any program, so that no bot may be blamed for it.
inline bool is_machine_fault(std::error_code error) {
  constexpr std::array kCauses{
      ENOSPC, EIO,    EAGAIN, EMFILE, ENFILE, ENOMEM,
#ifdef EDQUOT
      EDQUOT, ESTALE,
#endif
  };
  const std::error_condition cause = error.default_error_condition();
  return cause.category() == std::generic_category() &&
         std::ranges::count(kCauses, cause.value()) > 0;
}

}  // namespace amazons::host
