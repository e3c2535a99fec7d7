#include "core/protocol/messages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <amazons/legality.hpp>
#include <amazons/notation.hpp>
#include <array>
#include <limits>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/base/time.hpp"
#include "core/protocol/fairy_dialect.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLongestName = 200;
constexpr std::size_t kLongestText = 2000;
constexpr std::size_t kLongestLine = std::size_t{kMaxBoardSize} * kMaxBoardSize;

std::optional<std::int64_t> take_number(std::string_view& text, std::int64_t least,
                                        std::int64_t most) {
  std::string_view rest = text;
  const auto number = parse_integer(take_word(rest));
  if (!number) return std::nullopt;
  text = rest;
  return std::clamp(*number, least, most);
}

std::optional<std::int64_t> take_count(std::string_view& text) {
  return take_number(text, 0, std::numeric_limits<std::int64_t>::max());
}

std::optional<std::int64_t> take_time(std::string_view& text) {
  return take_number(text, 0, kForever.count());
}

std::optional<Score> take_score(std::string_view& text) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int32_t>::max();
  const std::string_view kind = take_word(text);
  const auto value = take_number(text, -kLargest, kLargest);
  if (!value || (kind != "cp" && kind != "mate")) return std::nullopt;
  return Score{static_cast<std::int32_t>(*value), kind == "mate"};
}

std::vector<Move> take_moves(std::string_view& text) {
  std::vector<Move> moves;
  for (std::string_view ahead = text; moves.size() < kLongestLine; text = ahead) {
    const auto move = parse_move(take_word(ahead));
    if (!move) break;
    moves.push_back(*move);
  }
  return moves;
}

void append_number(std::string& text, std::string_view key, std::int64_t number) {
  const fmt::format_int digits(number);
  text += ' ';
  text += key;
  text += ' ';
  text.append(digits.data(), digits.size());
}

}  // namespace

bool Identity::can_play(const Position& start) const {
  if (!fits(start)) return false;
  if (boards.empty()) return true;
  const auto board = name_of_start(start);
  return board && std::ranges::count(boards, *board) > 0;
}

std::string Identity::describe_boards() const {
  if (boards.empty())
    return fmt::format("on {0}boards up to {1}x{1}", needs_square ? "square " : "", longest_side);
  return fmt::format("from the start of {}", fmt::join(boards, " or "));
}

void parse_id(std::string_view arguments, Identity& identity) {
  const std::string_view key = take_word(arguments);
  const std::string value = excerpt(trim(arguments), kLongestName);
  if (key == "name") identity.name = value;
  if (key == "author") identity.author = value;
  if (key == "description") identity.description = value;
  if (key == "usual-board") identity.usual_board = value;
  if (key == "openings") identity.takes_openings = value != "none";
  if (const auto side = key == "largest-square" ? parse_integer(value) : std::nullopt) {
    identity.needs_square = true;
    identity.longest_side = static_cast<int>(std::clamp<std::int64_t>(*side, 1, kMaxBoardSize));
  }
  if (key != "boards") return;
  identity.boards.clear();
  for (std::string_view rest = value; !rest.empty();) {
    identity.boards.push_back(lower(take_word(rest)));
  }
}

std::string format_identity(const Identity& identity) {
  std::string text;
  const auto add = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) text += fmt::format("{} {}\n", key, excerpt(value, kLongestText));
  };
  add("id name", identity.name);
  add("id author", identity.author);
  add("id description", identity.description);
  add("id boards", fmt::to_string(fmt::join(identity.boards, " ")));
  add("id usual-board", identity.usual_board);
  if (!identity.takes_openings) add("id openings", "none");
  if (identity.needs_square) add("id largest-square", std::to_string(identity.longest_side));
  for (const Option& option : identity.options) add("option", format_option(option));
  return text + "uciok\n";
}

SearchLimits parse_go(std::string_view arguments) {
  SearchLimits limits;
  for (auto key = take_word(arguments); !key.empty(); key = take_word(arguments)) {
    if (key == "movetime") limits.movetime = take_time(arguments);
    if (key == "wtime") limits.clock.white = take_time(arguments);
    if (key == "btime") limits.clock.black = take_time(arguments);
    if (key == "winc") limits.increment.white = take_time(arguments).value_or(0);
    if (key == "binc") limits.increment.black = take_time(arguments).value_or(0);
    if (key == "nodes") limits.nodes = take_count(arguments);
    if (key == "depth") limits.depth = take_count(arguments);
    if (key == "infinite") limits.infinite = true;
  }
  return limits;
}

std::vector<Move> parse_search_moves(std::string_view arguments, const Position& position) {
  // UCI's words, also those that mean nothing here.
  constexpr std::array kEndsOfList{"movetime", "wtime",    "btime",  "winc",      "binc", "nodes",
                                   "depth",    "infinite", "ponder", "movestogo", "mate"};
  std::vector<Move> moves;
  bool is_given = false;
  bool is_in_list = false;
  for (auto word = take_word(arguments); !word.empty(); word = take_word(arguments)) {
    if (word == "searchmoves") {
      is_given = is_in_list = true;
      continue;
    }
    is_in_list = is_in_list && std::ranges::count(kEndsOfList, word) == 0;
    if (!is_in_list) continue;
    const auto move = parse_move(word);
    if (!move) {
      throw InputError("searchmoves has '{}', which is not a move. Write one like d1-d7/g7.",
                       excerpt(word));
    }
    if (const auto cause = why_illegal(position, *move))
      throw InputError("searchmoves has {}, but {}. List only legal moves.", word, *cause);
    moves.push_back(*move);
  }
  if (is_given && moves.empty())
    throw InputError("searchmoves has no move after it. List some, or leave it out.");
  return moves;
}

void append_go(std::string& text, const SearchLimits& limits, const std::vector<Move>& search_moves,
               bool in_fairy_dialect) {
  text += "go";
  if (limits.movetime) append_number(text, "movetime", *limits.movetime);
  if (limits.clock.white) append_number(text, "wtime", *limits.clock.white);
  if (limits.clock.black) append_number(text, "btime", *limits.clock.black);
  if (limits.clock.white) append_number(text, "winc", limits.increment.white);
  if (limits.clock.black) append_number(text, "binc", limits.increment.black);
  if (limits.nodes) append_number(text, "nodes", *limits.nodes);
  if (limits.depth) append_number(text, "depth", *limits.depth);
  if (limits.infinite) text += " infinite";
  // It comes last, since many engines take the rest of the line for moves.
  if (!search_moves.empty()) text += " searchmoves";
  for (const Move move : search_moves)
    text.append(" ").append(in_fairy_dialect ? fairy_move(move) : to_string(move));
  text += '\n';
}

Info parse_info(std::string_view arguments) {
  Info info;
  for (auto key = take_word(arguments); !key.empty(); key = take_word(arguments)) {
    if (key == "depth") info.depth = take_count(arguments).value_or(0);
    if (key == "nodes") info.nodes = take_count(arguments).value_or(0);
    if (key == "time") info.time = take_time(arguments).value_or(0);
    if (key == "multipv") info.multipv = take_count(arguments).value_or(0);
    if (key == "share") info.share = std::min(take_count(arguments).value_or(0), kWholeShare);
    if (key == "score") info.score = take_score(arguments);
    if (key == "pv") info.pv = take_moves(arguments);
    if (key == "string") info.text = excerpt(trim(std::exchange(arguments, {})), kLongestText);
  }
  return info;
}

std::string format_info(const Info& info) {
  std::string text = "info";
  if (info.depth > 0) append_number(text, "depth", info.depth);
  if (info.multipv > 0) append_number(text, "multipv", info.multipv);
  if (info.score) {
    append_number(text, info.score->proven ? "score mate" : "score cp", info.score->value);
  }
  if (info.nodes > 0) append_number(text, "nodes", info.nodes);
  if (info.nodes > 0 && info.time > 0) {
    text += fmt::format(" nps {:.0f}",
                        1000 * static_cast<double>(info.nodes) / static_cast<double>(info.time));
  }
  if (info.time > 0) append_number(text, "time", info.time);
  if (info.share > 0) append_number(text, "share", info.share);
  if (!info.pv.empty()) text += " pv";
  for (const Move move : info.pv) text.append(" ").append(to_string(move));
  if (!info.text.empty()) text.append(" string ").append(excerpt(info.text, kLongestText));
  return text + '\n';
}

std::optional<Forfeit> parse_info_error(std::string_view arguments) {
  if (take_word(arguments) != "error") return std::nullopt;
  std::string_view text = arguments;
  const auto reason = parse_reason(take_word(text));
  if (reason && is_fault(*reason)) return Forfeit(*reason, excerpt(trim(text), kLongestText));
  return Forfeit(Reason::protocol, excerpt(trim(arguments), kLongestText));
}

std::string format_info_error(const Forfeit& forfeit) {
  return fmt::format("info error {} {}\n", name_of(forfeit.reason()),
                     excerpt(forfeit.what(), kLongestText));
}

}  // namespace amazons::host
