#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ratings/bradley_terry.hpp"
#include "core/tournament/run.hpp"

namespace amazons::host {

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

  std::size_t losses_by(Reason reason) const {
    return losses_by_reason[static_cast<std::size_t>(reason)];
  }
  std::size_t forfeits() const;
  double score_percent() const;
  double per_move(std::uint64_t total) const;
};

// The first of two players against the second.
struct HeadToHead {
  Rating difference = {};
  PairCounts pairs = {};
};

struct Standings {
  std::vector<Standing> players;  // By rank; but two players stay in their order.
  WinTable wins;                  // In the same order.
  std::optional<HeadToHead> head_to_head;
  Pairings pairings;
};

Standings standings_of(const Run& run);

}  // namespace amazons::host
