// Seeded positions, games and text for property tests.
#pragma once

#include <amazons/notation.hpp>
#include <amazons/random.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.hpp"

namespace amazons::test {

inline Move move_of(std::string_view text) { return parse_move(text).value(); }

inline std::string text_of(const std::vector<Move>& moves) {
  std::string text;
  for (const Move move : moves) text += (text.empty() ? "" : " ") + to_string(move);
  return text;
}

inline int between(Random& random, int least, int most) {
  return least + static_cast<int>(random.below(most - least + 1));
}

// From open to nearly full, with up to five amazons a side.
inline Position sample_position(Random& random, int width, int height) {
  Position position(width, height, random.below(2) == 0 ? Side::white : Side::black);
  const auto scatter = [&](Cell cell, int count) {
    for (int i = 0; i < count; ++i) {
      position.set({between(random, 0, width - 1), between(random, 0, height - 1)}, cell);
    }
  };
  scatter(Cell::arrow, between(random, 0, width * height));
  scatter(Cell::white, between(random, 1, 5));
  scatter(Cell::black, between(random, 1, 5));
  return position;
}

inline Position sample_position(Random& random, int longest_side) {
  const int width = between(random, 1, longest_side);
  return sample_position(random, width, between(random, 1, longest_side));
}

inline host::Game sample_game(Random& random) {
  host::Game game(random.below(3) == 0 ? standard_start() : sample_position(random, 30));
  for (int left = between(random, 0, 20); left > 0 && game.position().has_move(); --left) {
    game.play(random_move(game.position(), random));
  }
  return game;
}

// Some of the pieces in any order, with a byte of any value here and there.
inline std::string jumble(Random& random, const std::vector<std::string_view>& pieces) {
  std::string text;
  for (int left = between(random, 0, 12); left > 0; --left) {
    if (random.below(12) == 0) text += static_cast<char>(random.below(256));
    text += pieces[random.below(pieces.size())];
  }
  return text;
}

}  // namespace amazons::test
