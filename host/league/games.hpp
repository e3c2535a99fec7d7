// A league's games. The journals of its batches have them, and the database lists them.
#pragma once

#include "core/tournament/run.hpp"
#include "league/database.hpp"

namespace amazons::host {

inline constexpr const char* kLadderBatch = "ladder";  // The only kind that is rated.
inline constexpr const char* kChallengeBatch = "challenge";

Id bot_of_entry(Database& database, const Entry& entry);

// Lists the games of one batch as they come. It is of no use once it has thrown.
class GameLister {
 public:
  GameLister(Database& database, Id batch, std::string kind);

  // Those that are not listed yet. The journal must have been synced.
  void list(const Run& run);

 private:
  bool is_new(std::size_t number);
  Id bot_of(const Plan& plan, std::size_t entry);

  Database& database_;
  Id batch_;
  std::string kind_;
  std::vector<bool> listed_;
  std::map<std::size_t, Id> bots_;
};

struct LeagueGame {
  GameRecord record;  // With the league's id, and the names that its batch has.
  BySide<fs::path> logs;
};

LeagueGame fetch_game(Database& database, const fs::path& league, Id game);

}  // namespace amazons::host
