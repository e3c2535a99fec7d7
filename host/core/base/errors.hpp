// The ways in which a command ends early. Any other exception is a fault of the host: exit 1.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "core/base/text.hpp"

namespace amazons::host {

enum class Culprit : std::uint8_t { bot, machine };

// Why a bot could not be built or started, or forfeited a game.
struct Failure {
  std::string cause = {};   // Empty if nothing has failed.
  std::string errors = {};  // From the stderr of the bot or of its build.
  Culprit culprit = Culprit::bot;

  bool empty() const { return cause.empty(); }
  std::string text() const {
    return errors.empty() ? cause : cause + "\nIts stderr:\n" + indented(errors, 2);
  }
};

class Failed : public std::runtime_error {
 public:
  explicit Failed(Failure failure)
      : std::runtime_error(failure.text()), failure_(std::move(failure)) {}

  const Failure& failure() const { return failure_; }

 private:
  Failure failure_;
};

// The user's arguments or files are wrong: exit 2. Name the thing, the cause and the way out.
class InputError : public Failed {
 public:
  template <class... Values>
  explicit InputError(fmt::format_string<Values...> format, Values&&... values)
      : Failed({fmt::format(format, std::forward<Values>(values)...)}) {}
  explicit InputError(Failure failure) : Failed(std::move(failure)) {}
};

// This machine lacks a compiler or the like, which is no fault of the bot that needs it.
inline InputError missing_tool(std::string cause) {
  return InputError(Failure{std::move(cause), "", Culprit::machine});
}

// A request is well formed, but does not fit the present state. Name the cause and the way out.
class Conflict : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Hears what the user should know, but is no reason to stop.
using NoteListener = std::function<void(const std::string&)>;
inline void ignore_note(const std::string& /*note*/) {}

// The work is no longer wanted: exit 130. Not a std::exception, so that no handler of faults takes
// it for one.
struct Interrupted {};

}  // namespace amazons::host
