// The stdio protocol's messages. A parser gets the line without its first word; a formatter
// returns whole lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.hpp"
#include "core/game/outcome.hpp"
#include "core/protocol/options.hpp"

namespace amazons::host {

// The answer to `uci`.
struct Identity {
  std::string name = {};
  std::string author = {};
  std::string description = {};
  std::vector<std::string> boards = {};  // Named starts. Empty if it plays any position.
  std::vector<Option> options = {};
  int longest_side = kMaxBoardSize;

  // Only amazons-adapter says these, in `id` lines that are not public.
  bool needs_square = false;
  std::string usual_board = {};  // The one to choose, though it may play others.
  bool takes_openings = true;    // If not, it must have made all the moves of its side itself.

  bool fits(const Position& board) const {
    return board.width() <= longest_side && board.height() <= longest_side &&
           (!needs_square || board.width() == board.height());
  }
  bool can_play(const Position& start) const;
  // To follow "it plays only".
  std::string describe_boards() const;
};

void parse_id(std::string_view arguments, Identity& identity);
std::string format_identity(const Identity& identity);

// `go`. Times are in milliseconds.
struct SearchLimits {
  std::optional<std::int64_t> movetime = std::nullopt;
  BySide<std::optional<std::int64_t>> clock = {};
  BySide<std::int64_t> increment = {};
  std::optional<std::int64_t> nodes = std::nullopt;
  std::optional<std::int64_t> depth = std::nullopt;
  bool infinite = false;
};

SearchLimits parse_go(std::string_view arguments);
// The moves after `searchmoves`, if the line has that word. Throws InputError unless there are
// some, and all are legal.
std::vector<Move> parse_search_moves(std::string_view arguments, const Position& position);
void append_go(std::string& text, const SearchLimits& limits,
               const std::vector<Move>& search_moves = {}, bool in_fairy_dialect = false);

inline constexpr std::int64_t kWholeShare = 1'000'000;

// `info`. Zero stands for a number that was not given.
struct Info {
  std::int64_t depth = 0;
  std::int64_t nodes = 0;
  std::int64_t time = 0;
  std::int64_t multipv = 0;
  std::optional<Score> score = std::nullopt;
  std::vector<Move> pv = {};  // Not checked against the rules.
  std::string text = {};
  std::int64_t share = 0;  // In parts of kWholeShare.
};

Info parse_info(std::string_view arguments);
std::string format_info(const Info& info);

// amazons-adapter sends this before a `bestmove` that is marked so.
inline constexpr std::string_view kKeptRunningLine = "info kept-running";

// `info error REASON TEXT`.
std::optional<Forfeit> parse_info_error(std::string_view arguments);
std::string format_info_error(const Forfeit& forfeit);

}  // namespace amazons::host
