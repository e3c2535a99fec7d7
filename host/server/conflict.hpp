#pragma once

#include <stdexcept>

namespace amazons::host {

// A request is well formed, but does not fit the present state. Name the cause and the way out.
class Conflict : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace amazons::host
