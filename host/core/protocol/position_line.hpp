// The `position` message. Each repeats the whole game, so both ends remember the last one and
// handle only the moves that are new.
#pragma once

#include <string>
#include <string_view>

#include "core/game/game.hpp"

namespace amazons::host {

class PositionWriter {
 public:
  explicit PositionWriter(bool in_fairy_dialect = false) : in_fairy_dialect_(in_fairy_dialect) {}

  bool in_fairy_dialect() const { return in_fairy_dialect_; }

  // Without its line end.
  const std::string& line_for(const Game& game);

 private:
  bool in_fairy_dialect_;
  Position start_ = standard_start();
  std::vector<Move> moves_;
  std::string line_ = "position startpos";
};

class PositionReader {
 public:
  // Takes the line without its first word. Throws InputError.
  void read(std::string_view arguments);
  const Game& game() const { return game_; }

 private:
  Game game_;
  std::string read_;  // The text that game_ came from, if it ended in a move.
};

}  // namespace amazons::host
