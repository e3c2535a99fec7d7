#include "core/game/game.hpp"

#include <amazons/legality.hpp>
#include <amazons/notation.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

bool is_all_in_capitals(std::string_view fen) {
  const std::string_view ranks = take_word(fen);
  const std::string_view side = take_word(fen);
  return (side == "W" || side == "B") && ranks.find('q') == std::string_view::npos &&
         ranks.find('Q') != ranks.rfind('Q');
}

}  // namespace

Game Game::first_moves(std::size_t count) const {
  Game game(start_);
  for (std::size_t i = 0; i < count; ++i) game.play(moves_.at(i));
  return game;
}

void Game::check(Move move) const {
  if (const auto cause = why_illegal(position_, move)) {
    throw InputError("move {}, {}, is illegal: {}.", moves_.size() + 1, to_string(move), *cause);
  }
}

void Game::play_checked(Move move) {
  check(move);
  play(move);
}

void Game::play_checked(std::string_view move) {
  const auto parsed = parse_move(move);
  if (!parsed) fail_unreadable(move);
  play_checked(*parsed);
}

void Game::fail_unreadable(std::string_view move) const {
  throw InputError("move {}, '{}', is not a move. Write one like d1-d7/g7.", moves_.size() + 1,
                   excerpt(utf8_only(move.substr(0, 200))));
}

Position read_fen(std::string_view fen) {
  try {
    Position position = parse_fen(fen);
    if (!is_all_in_capitals(fen)) return position;
    for (const NamedStart& start : kNamedStarts) {
      if (equal_ignoring_case(to_fen(position), start.fen)) return parse_fen(start.fen);
    }
    throw std::invalid_argument(
        "it is all in capitals, so its colours are lost; write q for black");
  } catch (const std::invalid_argument& error) {
    throw InputError("'{}' is not a position: {}.", excerpt(fen), error.what());
  }
}

std::optional<Side> parse_side(std::string_view name) {
  for (const Side side : kSides) {
    if (equal_ignoring_case(name, to_string(side))) return side;
  }
  return std::nullopt;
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

std::string name_or_fen(const Position& start) {
  const auto name = name_of_start(start);
  return name ? std::string(*name) : to_fen(start);
}

}  // namespace amazons::host
