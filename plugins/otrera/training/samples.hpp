// Turns games into positions with the targets that the nets learn.
#pragma once

#include "training/game_record.hpp"

namespace otrera {

struct Sample {
  struct Choice {
    Move move;
    std::uint16_t visits;
    float chance;  // In proportion to how likely it is to be the best move.
  };

  Position position() const;

  std::array<std::uint32_t, kNetBoardSize> ranks;  // Two bits for each square.
  std::uint8_t width;
  std::uint8_t height;
  Side to_move;
  std::uint8_t phase;
  Value value;
  std::vector<Choice> choices;
};

std::vector<Sample> samples_of(std::span<const GameRecord> games);

}  // namespace otrera
