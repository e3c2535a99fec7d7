#include "legacy/exchange.hpp"

#include <amazons/notation.hpp>
#include <cctype>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace amazons::adapters {

using namespace host;

namespace {

constexpr int kSize = 10;
constexpr std::string_view kLineEnd = "\r\n";

// The digits are the values of Cell.
std::string format_rank(const Position& position, int y) {
  std::string digits;
  for (int x = 0; x < kSize; ++x) digits += std::to_string(static_cast<int>(position.at({x, y})));
  return digits;
}

struct Line {
  std::size_t number;
  std::string text;
};

// Without blank lines, spaces, or a title.
std::vector<Line> lines_of(std::string_view bytes) {
  const std::string ascii = ascii_only(bytes);
  std::vector<Line> lines;
  std::size_t number = 0;
  for (std::string_view rest = ascii; !rest.empty();) {
    Line line{++number, std::string(take_line(rest))};
    std::erase_if(line.text, [](char c) { return c == ' ' || c == '\t'; });
    if (!line.text.empty()) lines.push_back(std::move(line));
  }
  if (!lines.empty() && std::isdigit(lines.front().text.front()) == 0) lines.erase(lines.begin());
  return lines;
}

template <class... Values>
[[noreturn]] void fail(const Line& line, fmt::format_string<Values...> format, Values&&... values) {
  throw InputError("{}, line {}: {}", kQuestionFile, line.number,
                   fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace

std::string format_question(const Game& game) {
  std::string text;
  for (int y = 0; y < kSize; ++y) text.append(format_rank(game.position(), y)).append(kLineEnd);
  text.append(std::to_string(game.moves().size())).append(kLineEnd);
  for (const Move move : game.moves()) text += format_answer(move);
  return text;
}

Game parse_question(std::string_view bytes) {
  const std::vector<Line> lines = lines_of(bytes);
  if (lines.size() <= kSize) {
    throw InputError(
        "{} has {}. It needs ten lines of ten digits, the number of moves, and the moves.",
        kQuestionFile, count_of(lines.size(), "line"));
  }
  for (int y = 0; y < kSize; ++y) {
    if (lines[y].text.size() != kSize ||
        lines[y].text.find_first_not_of("0123") != std::string::npos) {
      fail(lines[y], "'{}' must be ten digits from 0 to 3.", excerpt(lines[y].text));
    }
  }
  const std::size_t moves = lines.size() - kSize - 1;
  if (parse_integer(lines[kSize].text) != static_cast<std::int64_t>(moves)) {
    fail(lines[kSize], "the number of moves is '{}', but {} follow.", excerpt(lines[kSize].text),
         moves);
  }
  Game game;
  for (std::size_t i = kSize + 1; i < lines.size(); ++i) {
    try {
      game.play_checked(lines[i].text);
    } catch (const InputError& error) {
      fail(lines[i], "{}", error.what());
    }
  }
  for (int y = 0; y < kSize; ++y) {
    if (const std::string rank = format_rank(game.position(), y); rank != lines[y].text) {
      fail(
          lines[y],
          "rank {} is {}, but the moves lead to {}. Rank 1 comes first, and the game must have the "
          "standard start.",
          y + 1, lines[y].text, rank);
    }
  }
  return game;
}

std::string format_answer(Move move) { return to_string(move).append(kLineEnd); }

std::optional<Move> parse_answer(std::string_view bytes) {
  const std::string ascii = ascii_only(bytes);
  for (std::size_t at = 0; at < ascii.size(); ++at) {
    if (at > 0 && std::isalpha(ascii[at - 1]) != 0) continue;
    std::string_view rest = std::string_view(ascii).substr(at);
    if (const auto move = take_move(rest)) return move;
  }
  return std::nullopt;
}

}  // namespace amazons::adapters
