#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ratings/elo.hpp"
#include "core/tournament/run.hpp"

namespace amazons::host {

// wins[i][j] is how often i beat j.
using WinTable = std::vector<std::vector<std::uint32_t>>;

struct Standing {
  std::size_t entry = 0;
  std::string name = {};
  std::size_t rank = 1;  // Shared by those who are level.
  std::size_t wins = 0;
  std::size_t losses = 0;
  Rating rating = {};
  std::array<std::size_t, kReasonNames.size()> losses_by_reason = {};
  std::size_t moves = 0;
  std::uint64_t time_ms = 0;
  std::uint64_t cpu_ms = 0;
  RankScores scores = {};
  bool is_rated = true;  // False if it cannot start. Its rating then only keeps it last.

  // Of the games that were played out, in which all its CPU time went into moves that were timed.
  std::uint64_t clean_time_ms = 0;
  std::uint64_t clean_cpu_ms = 0;

  std::size_t losses_by(Reason reason) const {
    return losses_by_reason[static_cast<std::size_t>(reason)];
  }
  std::size_t forfeits() const;
  double score_percent() const;
  double per_move(std::uint64_t total) const;

  // Nothing unless it clearly used more than one.
  std::optional<double> cores() const;
};

// The first of two players against the second.
struct HeadToHead {
  Rating difference = {};
  PairCounts pairs = {};
};

// Copies of a game are no further evidence, so games are worth only as many as are distinct. But
// the share of wins is that of them all: short games repeat the most, and to drop them would bias
// it.
struct Standings {
  std::vector<Standing> players;  // By rank; but two players stay in their order.
  WinTable wins;                  // In the same order.
  std::optional<HeadToHead> head_to_head;
  Pairings pairings;
  std::size_t distinct_games = 0;
  std::optional<Rating> on_ladder = std::nullopt;  // Of the player that is being rated.
};

Standings standings_of(const Run& run);

}  // namespace amazons::host
