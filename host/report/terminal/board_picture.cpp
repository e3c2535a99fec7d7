#include "report/terminal/board_picture.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <array>

namespace amazons::host {

namespace {

std::string draw_square(const Game& game, Square square, bool colour) {
  // In the order of Cell.
  constexpr std::string_view kLetters = ".*Qq";
  constexpr std::array kInks{"38;5;101", "38;5;124", "1;38;5;231", "1;38;5;16"};

  const auto cell = static_cast<std::size_t>(game.position().at(square));
  std::string text{' ', kLetters[cell], ' '};
  int paper = (square.x + square.y) % 2 == 0 ? 137 : 180;
  if (!game.moves().empty()) {
    const Move last = game.moves().back();
    if (square == last.to) text = {'[', kLetters[cell], ']'};
    if (square == last.arrow) text = {'(', kLetters[cell], ')'};
    if (square == last.from || square == last.to) paper = 107;
  }
  return colour ? fmt::format("\x1b[{};48;5;{}m{}\x1b[0m", kInks[cell], paper, text) : text;
}

}  // namespace

std::string draw_board(const Game& game, bool colour) {
  const Position& position = game.position();
  std::string text;
  for (int y = position.height() - 1; y >= 0; --y) {
    text += fmt::format("{:>2} ", y + 1);
    for (int x = 0; x < position.width(); ++x) text += draw_square(game, {x, y}, colour);
    text += '\n';
  }
  text += "  ";
  for (int x = 0; x < position.width(); ++x) text += fmt::format("{:>3}", column_name(x));
  return text + '\n';
}

}  // namespace amazons::host
