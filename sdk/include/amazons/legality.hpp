// Checks one move, and says what is wrong with it.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "amazons/notation.hpp"
#include "amazons/position.hpp"

namespace amazons {

namespace detail {

inline std::optional<std::string> why_no_slide(const Position& position, const char* piece,
                                               Square origin, Square target, Square vacated) {
  const int dx = target.x - origin.x;
  const int dy = target.y - origin.y;
  if (origin == target) return std::string(piece) + " must leave " + to_string(origin);
  if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy)) {
    return std::string(piece) + " does not go in a straight line from " + to_string(origin) +
           " to " + to_string(target);
  }
  const auto sign = [](int n) { return n == 0 ? 0 : n / std::abs(n); };
  for (Square at = origin; at != target;) {
    at = Square(at.x + sign(dx), at.y + sign(dy));
    if (position.at(at) != Cell::empty && at != vacated) {
      return std::string(piece) + " is blocked at " + to_string(at);
    }
  }
  return std::nullopt;
}

}  // namespace detail

// Nothing for a legal move; otherwise the cause, such as "the arrow is blocked at f7".
inline std::optional<std::string> why_illegal(const Position& position, Move move) {
  for (const Square square : {move.from, move.to, move.arrow}) {
    if (!position.contains(square)) {
      return to_string(square) + " is off the " + std::to_string(position.width()) + "x" +
             std::to_string(position.height()) + " board";
    }
  }
  const Side side = position.to_move();
  if (position.at(move.from) == amazon_of(opponent(side))) {
    return "the amazon on " + to_string(move.from) + " is " + to_string(opponent(side)) + ", and " +
           to_string(side) + " is to move";
  }
  if (position.at(move.from) != amazon_of(side)) {
    return "there is no amazon on " + to_string(move.from);
  }
  if (auto cause = detail::why_no_slide(position, "the amazon", move.from, move.to, move.from)) {
    return cause;
  }
  return detail::why_no_slide(position, "the arrow", move.to, move.arrow, move.from);
}

}  // namespace amazons
