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

  // False if it is not known. `area` is all that the mover can reach.
  bool mover_wins(const Endgame& game);
  bool mover_loses(const Endgame& game, Set area);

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
  bool holds_out(Set amazons, Set empty, Set enemy_area, int needed, bool first);

  static constexpr int kRoomBits = 12;

  const SmallBoard& board_;
  Filler& filler_;
  std::vector<Room> rooms_ = std::vector<Room>(std::size_t{1} << kRoomBits);
};

}  // namespace otrera
