#include "core/records/queen_move.hpp"

#include <amazons/legality.hpp>

#include "core/base/text.hpp"

namespace amazons::host {

std::optional<QueenMove> take_queen_move(std::string_view& text) {
  if (!text.starts_with('Q') && !text.starts_with('q')) return std::nullopt;
  std::string_view rest = text.substr(1);
  const std::string_view step =
      take_while(rest, [](char c) { return detail::letter_number(c) >= 0 || detail::is_digit(c); });
  const std::size_t last_letter = step.find_last_not_of("0123456789");
  if (last_letter == std::string_view::npos || !take_prefix(rest, ",")) return std::nullopt;
  std::string_view origin = step.substr(0, last_letter);
  const std::string_view column = take_letters(origin);
  const auto rank = parse_integer(origin);
  const auto to = parse_square(step.substr(last_letter));
  const auto arrow = detail::take_square(rest);
  if (!to || !arrow || column.size() > 1 || origin.size() > 2 || (!origin.empty() && !rank))
    return std::nullopt;
  QueenMove move{std::nullopt, std::nullopt, *to, *arrow};
  if (!column.empty()) move.column = detail::letter_number(column.front());
  if (rank) move.row = static_cast<int>(*rank) - 1;
  text = rest;
  return move;
}

std::optional<Move> resolve(const QueenMove& move, const Position& position) {
  std::optional<Move> found;
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) {
      const Square from(x, y);
      // An arrow can always go back, so this judges the step alone.
      if (move.column.value_or(x) != x || move.row.value_or(y) != y ||
          position.at(from) != amazon_of(position.to_move()) ||
          why_illegal(position, {from, move.to, from}))
        continue;
      if (found) return std::nullopt;
      found = Move{from, move.to, move.arrow};
    }
  }
  return found;
}

}  // namespace amazons::host
