#include "records/game_lines.hpp"

#include <algorithm>
#include <amazons/notation.hpp>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace amazons::host {

namespace {

// Rules out a move such as d1-d7/g7 and a title such as "wins/losses", but not a mistyped FEN.
bool looks_like_fen(std::string_view text) {
  const std::string_view ranks = take_word(text);
  const auto fitting = std::ranges::count_if(ranks, [](char c) {
    return std::string_view("0123456789/*Qq").find(c) != std::string_view::npos;
  });
  if (4 * static_cast<std::size_t>(fitting) <= 3 * ranks.size()) return false;
  // Q is also a column, so only the side to move tells q3/q3/Q3 from a move.
  const std::string side = lower(take_word(text));
  if (side == "w" || side == "b") return true;
  std::string_view move = ranks.substr(ranks.find('.') + 1);  // After its number, if it has one.
  return !take_move(move) && ranks.find_first_of("Qq") != std::string_view::npos;
}

bool take_keyword(std::string_view& text, std::string_view keyword) {
  std::string_view rest = text;
  if (!equal_ignoring_case(take_word(rest), keyword)) return false;
  text = rest;
  return true;
}

std::optional<Position> take_start(std::string_view& text) {
  take_keyword(text, "position");
  const bool announced = take_keyword(text, "fen");
  std::string_view rest = text;
  std::optional<Position> start = named_start(take_word(rest));
  if (!start && (announced || looks_like_fen(text))) {
    start = read_fen(trim(text));
    take_word(rest);
  }
  if (start) text = rest;
  return start;
}

// Move numbers, a FEN's further fields, results and punctuation: nothing that a move begins with.
void skip_to_move(std::string_view& text) {
  do {
    text.remove_prefix(std::min(text.find_first_not_of(" \t0123456789.,;:-*\"()"), text.size()));
  } while (take_keyword(text, "moves"));
}

Game parse_game(std::string_view text, const Position& default_start) {
  Game game(take_start(text).value_or(default_start));
  for (skip_to_move(text); !text.empty(); skip_to_move(text)) {
    if (const auto move = take_move(text)) {
      game.play_checked(*move);
    } else {
      game.play_checked(take_word(text));
    }
  }
  return game;
}

bool holds_a_move(std::string_view line) {
  for (skip_to_move(line); !line.empty(); skip_to_move(line)) {
    if (take_move(line)) return true;
    take_word(line);
  }
  return false;
}

bool is_title(std::string_view line) {
  std::string_view rest = line;
  if (take_keyword(rest, "fen") || take_keyword(rest, "position")) {
    if (looks_like_fen(rest) || named_start(take_word(rest))) return false;
  }
  if (looks_like_fen(line) || holds_a_move(line)) return false;
  rest = line;
  const bool names_board = named_start(take_word(rest)).has_value();
  if (!names_board) rest = line;
  skip_to_move(rest);
  if (rest.empty()) return !names_board;
  // Two squares are a mistyped move, which must be reported and not skipped.
  if (!detail::take_square(rest)) return true;
  return !detail::take_square_after_separator(rest);
}

}  // namespace

std::vector<GameRecord> parse_game_lines(std::string_view ascii, const Position& default_start) {
  std::vector<GameRecord> records;
  bool first = true;
  for (std::size_t number = 1; !ascii.empty(); ++number) {
    std::string_view line = take_line(ascii);
    line = trim(line.substr(0, line.find('#')));
    if (line.starts_with('"') && line.ends_with('"')) line = line.substr(1, line.size() - 2);
    if (line.find_first_not_of(" \t,;-=\"") == std::string_view::npos) continue;
    if (std::exchange(first, false) && is_title(line)) continue;
    try {
      if (records.size() == kMostGamesInFile) {
        throw InputError("the limit is {} games. Split the file.", kMostGamesInFile);
      }
      records.push_back({.id = records.size(), .game = parse_game(line, default_start)});
      records.back().notes.resize(records.back().game.moves().size());
    } catch (const InputError& error) {
      throw InputError("line {}: {}{}", number, error.what(),
                       records.empty() ? "" : " Each line is a game of its own.");
    }
  }
  return records;
}

}  // namespace amazons::host
