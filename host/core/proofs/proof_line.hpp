// The words of one line of a proof.
#pragma once

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <stdexcept>

#include "core/base/text.hpp"

namespace amazons::host {

// The proof does not show what it claims.
class Flaw : public std::runtime_error {
 public:
  template <class... Values>
  explicit Flaw(fmt::format_string<Values...> format, Values&&... values)
      : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

// Each function that takes a word throws Flaw if it is of another kind.
class ProofLine {
 public:
  explicit ProofLine(std::string_view text) : rest_(text) { advance(); }

  std::string_view next() const { return next_; }
  bool has_ended() const { return next_.empty(); }

  bool take_if(std::string_view word) {
    if (next_ != word) return false;
    advance();
    return true;
  }

  Move take_move() { return take(parse_move(next_), "a move"); }
  Square take_square(const Position& board) {
    const auto square = parse_square(next_);
    return take(square && board.contains(*square) ? square : std::nullopt, "a square of the board");
  }
  std::size_t take_number_below(std::size_t limit) {
    const auto number = static_cast<std::size_t>(parse_integer(next_).value_or(-1));
    if (number >= limit) expected(fmt::format("a number below {}", limit));
    advance();
    return number;
  }

  [[noreturn]] void expected(std::string_view what) const {
    if (has_ended()) throw Flaw("the line ends where {} must be", what);
    throw Flaw("'{}' stands where {} must be", excerpt(next_), what);
  }

 private:
  template <class Value>
  Value take(std::optional<Value> value, std::string_view what) {
    if (!value) expected(what);
    advance();
    return *value;
  }

  void advance() {
    take_while(rest_, [](char c) { return c == ' ' || c == '\t'; });
    next_ = take_while(rest_, [](char c) { return c != ' ' && c != '\t'; });
  }

  std::string_view rest_;
  std::string_view next_;
};

}  // namespace amazons::host
