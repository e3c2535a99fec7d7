// One engine plays one game, and keeps its tree from move to move.
#pragma once

#include "search/think.hpp"

namespace otrera {

class Engine {
 public:
  Engine(const Settings& settings, const Position& board);

  // False for a position of another kind of board, which needs another engine.
  bool can_play(const Position& position) const;

  Move choose_move(amazons::Turn& turn);

 private:
  void move_root(const amazons_request& request, const Position& position);

  Mind mind_;
  Position root_;
};

}  // namespace otrera
