// How good a position is. This is the first thing to improve in a copy of this bot.
#pragma once

#include <amazons/position.hpp>
#include <amazons/territory.hpp>

namespace mcts {

// An amazon with few steps is about to be walled in, which territory shows too late.
inline float mobility_penalty(const amazons::Position& position, amazons::Side side) {
  constexpr float kPenalty = 20;
  constexpr float kSoftening = 4;
  float sum = 0;
  position.for_each_amazon(side, [&](amazons::Square amazon) {
    float steps = 0;
    position.for_each_step(amazon, [&](amazons::Square) { ++steps; });
    sum += kPenalty / (kSoftening + steps);
  });
  return sum;
}

// In squares, for the side that has just moved. `openness` is 1 on an empty board and falls to 0
// as it fills: queen territory decides the game, but early on it swings with every move.
inline float evaluate(const amazons::Position& position, float openness) {
  using amazons::Territory;
  const amazons::Side them = position.to_move();
  const amazons::Side us = opponent(them);
  const auto queen_lead = static_cast<float>(Territory(position).lead(us));
  const auto king_lead = static_cast<float>(Territory(position, Territory::Metric::king).lead(us));
  const float early = (queen_lead + king_lead) / 2 + mobility_penalty(position, them) -
                      mobility_penalty(position, us);
  return openness * early + (1 - openness) * queen_lead;
}

inline float openness(const amazons::Position& position) {
  float empty = 0;
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) {
      if (position.at({x, y}) == amazons::Cell::empty) ++empty;
    }
  }
  return empty / static_cast<float>(position.width() * position.height());
}

}  // namespace mcts
