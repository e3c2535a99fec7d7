// Keeps a league's games going: challenges, the ladder, and after the deadline the final. It plays
// them in batches, each an ordinary run, and chooses the next batch by the results so far.
#pragma once

#include <thread>

#include "league/venue.hpp"

namespace amazons::host {

class LadderGames {
 public:
  LadderGames(League& league, const Venue& venue);

 private:
  using BotPairs = std::vector<std::pair<Id, Id>>;

  bool work();
  bool begin_challenges(Database& database);
  bool begin_ladder_batch(Database& database);
  Id begin_batch(Database& database, const std::string& kind, const BotPairs& pairs) const;
  void play_batch(Database& database, Id batch, const std::string& kind);
  void bench_what_cannot_start(Database& database, const Plan& plan);
  std::size_t pairings_in_batch() const;

  League& league_;
  Venue venue_;
  std::map<Id, Instant> benched_until_;      // By bot.
  std::optional<std::uint64_t> settled_at_;  // The league's news when nothing was left to play.
  bool ladder_is_due_ = false;               // It takes turns with the challenges.
  bool is_over_ = false;
  std::jthread thread_;
};

}  // namespace amazons::host
