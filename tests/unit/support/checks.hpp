// doctest, and checks of text that show the text when they fail.
#pragma once

#include <doctest/doctest.h>

#include <exception>
#include <ostream>
#include <string>
#include <string_view>

namespace amazons::test {

// Equals any text that holds it: CHECK(message == Holding{"rank 3"}).
struct Holding {
  std::string_view part;

  friend bool operator==(std::string_view text, Holding holding) {
    return text.find(holding.part) != std::string_view::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, Holding holding) {
    return out << "..." << holding.part << "...";
  }
};

template <class Error, class Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace amazons::test
