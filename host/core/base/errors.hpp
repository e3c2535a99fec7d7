// The ways in which a command ends early. Any other exception is a fault of the host: exit 1.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

namespace amazons::host {

// The user's arguments or files are wrong: exit 2. Name the thing, the cause and the way out.
class InputError : public std::runtime_error {
 public:
  template <class... Values>
  explicit InputError(fmt::format_string<Values...> format, Values&&... values)
      : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

// This machine lacks a compiler or the like, which is no fault of the bot that needs it.
class MissingTool : public InputError {
 public:
  using InputError::InputError;
};

// Hears what the user should know, but is no reason to stop.
using NoteListener = std::function<void(const std::string&)>;

// The work is no longer wanted: exit 130. Not a std::exception, so that no handler of faults takes
// it for one.
struct Interrupted {};

}  // namespace amazons::host
