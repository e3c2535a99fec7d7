// One engine plays one game, and keeps its tree from move to move.
#pragma once

#include "search/search.hpp"

namespace otrera {

class Engine {
 public:
  Engine(const Settings& settings, const Position& board);

  // False if this position needs other nets than the engine's own board, and so a new engine.
  bool can_play(const Position& position) const;

  Move choose_move(amazons::Turn& turn);

 private:
  void move_root(const amazons_request& request, const Position& position);

  SearchState state_;
  Position root_;
};

}  // namespace otrera
