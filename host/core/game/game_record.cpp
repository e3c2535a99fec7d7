#include "core/game/game_record.hpp"

namespace amazons::host {

void GameRecord::add_move(Move move) {
  game().check(move);
  tree.play(move);
}

}  // namespace amazons::host
