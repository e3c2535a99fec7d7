#pragma once

#include <cstdint>
#include <vector>

#include "core/pairing/pairing.hpp"
#include "core/tournament/plan.hpp"
#include "core/tournament/results.hpp"

namespace amazons::host {

struct ScheduledGame {
  std::size_t id = 0;
  BySide<std::size_t> entries = {};
  std::size_t opening = 0;
  std::optional<std::size_t> round = std::nullopt;  // From 0, in a format that has rounds.
  BySide<OptionValues> tuned = {};                  // A Run fills these in, for a tuning.
};

// The most games that the plan can come to.
std::size_t most_games_of(const Plan& plan);

// Numbers a run's games. It follows from the plan and the results alone, so it is never stored, and
// the order in which it numbers games may never change.
class Schedule {
 public:
  explicit Schedule(const Plan& plan);

  // The games known so far, with those of dropped entries.
  std::size_t size() const { return size_; }
  ScheduledGame at(std::size_t id) const;

  // If all known games are played, adds those that follow from them. False if it added none.
  bool advance(const Results& results);

  // Those of the rounds that are not paired yet, without any that will break a tie.
  std::size_t games_to_come() const;

  // Empty for a format with fixed pairings.
  Pairings pairings(const Results& results) const;

 private:
  // Consecutive games of two entries.
  struct Block {
    std::uint32_t first_id;
    std::uint32_t games_before;  // In their pairing.
    std::uint32_t pairing;
    std::uint16_t first;
    std::uint16_t second;
  };

  void add_block(std::size_t first, std::size_t second, std::size_t games, std::size_t pairing = 0,
                 std::size_t games_before = 0);
  void add_round(const Pairings& round);
  bool extend_ties(const Pairings& past);

  const TournamentFormat* format_;
  RunSize run_size_;
  std::vector<bool> can_start_;  // By entry.
  std::vector<Block> blocks_;
  Pairings pairings_;  // Without their results.
  std::size_t size_ = 0;
};

}  // namespace amazons::host
