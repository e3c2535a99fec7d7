// Chooses one game of a file as its games go by, and keeps no other.
#pragma once

#include "core/records/game_reader.hpp"

namespace amazons::host {

// The games of a run go by their ids, and all others by their places from 0. Which it is shows only
// at the end, so it keeps a game for each case.
class GameChoice {
 public:
  // Without a number it takes the first.
  explicit GameChoice(std::optional<std::size_t> wanted) : wanted_(wanted) {}

  void add(GameRecord&& record);
  void add_bad(const std::string& problem);

  // Throws InputError.
  GameRecord take(const std::string& file, const NoteListener& on_note);

 private:
  GameRecord take_by_id(const std::string& file);
  GameRecord take_by_place(const std::string& file, const NoteListener& on_note);

  std::optional<std::size_t> wanted_;
  std::size_t games_ = 0;
  std::size_t good_games_ = 0;
  std::size_t highest_id_ = 0;  // kNoId if a game has none.
  ListedGame by_place_;
  std::optional<GameRecord> by_id_;
  std::size_t first_bad_ = SIZE_MAX;
  std::string first_problem_;
};

}  // namespace amazons::host
