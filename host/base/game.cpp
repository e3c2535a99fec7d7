#include "base/game.hpp"

#include <amazons/legality.hpp>
#include <amazons/notation.hpp>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace amazons::host {

void Game::play_checked(Move move) {
  if (const auto cause = why_illegal(position_, move)) {
    throw InputError("move {}, {}, is illegal: {}.", moves_.size() + 1, to_string(move), *cause);
  }
  play(move);
}

void Game::play_checked(std::string_view move) {
  const auto parsed = parse_move(move);
  if (!parsed) {
    throw InputError("move {}, '{}', is not a move. Write one like d1-d7/g7.", moves_.size() + 1,
                     excerpt(move));
  }
  play_checked(*parsed);
}

Position read_fen(std::string_view fen) {
  try {
    return parse_fen(fen);
  } catch (const std::invalid_argument& error) {
    throw InputError("'{}' is not a position: {}.", excerpt(fen), error.what());
  }
}

std::optional<Position> named_start(std::string_view name) {
  if (equal_ignoring_case(name, "startpos")) return standard_start();
  for (const NamedStart& start : kNamedStarts) {
    if (equal_ignoring_case(name, start.name)) return parse_fen(start.fen);
  }
  return std::nullopt;
}

std::optional<std::string_view> name_of_start(const Position& start) {
  const std::string fen = to_fen(start);
  for (const NamedStart& named : kNamedStarts) {
    if (fen == named.fen) return named.name;
  }
  return std::nullopt;
}

}  // namespace amazons::host
