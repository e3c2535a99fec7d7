// What can be said of an endgame without a search, by counting moves that nothing can take away.
#pragma once

#include "endgame/filler.hpp"
#include "endgame/small_board.hpp"

namespace otrera {

// The regions that hold both colours, and a number for all the others.
struct Endgame {
  Set mover = 0;
  Set other = 0;
  Set empty = 0;
  int spare = 0;  // The mover's moves in rooms of its own, less the other side's.
};

class Bounds {
 public:
  Bounds(const SmallBoard& board, Filler& filler) : board_(board), filler_(filler) {}

  std::optional<bool> mover_wins(const Endgame& game);

  // A guess at how hard it is to prove that the mover loses.
  int promise_of(const Endgame& game) const;

  // The same game, with dead squares dropped and regions of one colour turned into spare moves.
  Endgame simplified(Endgame game);

 private:
  struct Room {
    Set amazons = 0;
    Set empty = 0;
    bool doors = false;
    std::int16_t sure = 0;
    std::int16_t most = 0;
  };

  const Room& count_room(Set amazons, Set empty, bool doors);
  int sure_moves_if_first(Set amazons, Set empty) const;
  int sure_moves_if_second(Set amazons, Set empty) const;
  bool holds_out(Set amazons, Set area, Set enemy_area, int needed, bool first);

  static constexpr int kRoomBits = 12;

  const SmallBoard& board_;
  Filler& filler_;
  std::vector<Room> rooms_ = std::vector<Room>(std::size_t{1} << kRoomBits);
};

}  // namespace otrera
