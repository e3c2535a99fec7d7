// A league's games. The journals of its batches have them, and the database lists them.
#pragma once

#include "core/tournament/run.hpp"
#include "league/database.hpp"

namespace amazons::host {

inline constexpr const char* kLadderBatch = "ladder";  // The only kind that is rated.
inline constexpr const char* kChallengeBatch = "challenge";

Id bot_of_entry(Database& database, const Entry& entry);

// Those that are not listed yet, so it can be repeated. The journal must have been synced.
void list_games_of(Database& database, const Run& run, Id batch, const std::string& kind);

struct LeagueGame {
  GameRecord record;  // With the league's id, and the names that its batch has.
  BySide<fs::path> logs;
};

LeagueGame fetch_game(Database& database, const fs::path& league, Id game);

}  // namespace amazons::host
