#pragma once

#include <cstdint>
#include <deque>

#include "core/game/game.hpp"
#include "core/game/outcome.hpp"

namespace amazons::host {

// What stays in memory of a game. The rest is in the journal, at `offset` of the run's `file`.
struct Result {
  std::uint64_t offset = 0;
  std::uint64_t digest = 0;  // Equal for copies: games with the same players, moves and winner.
  BySide<std::uint32_t> time_ms = {};
  BySide<std::uint32_t> cpu_ms = {};
  BySide<std::uint16_t> moves = {};
  BySide<std::uint16_t> entries = {};
  std::uint16_t file = 0;
  Side winner = Side::white;
  Reason reason = Reason::no_moves;
  bool played = false;

  std::size_t winning_entry() const { return entries[winner]; }
  std::size_t losing_entry() const { return entries[opponent(winner)]; }
};

// By the games' ids.
class Results {
 public:
  // Null if it has not been played.
  const Result* find(std::size_t id) const {
    return id < games_.size() && games_[id].played ? &games_[id] : nullptr;
  }

  void add(std::size_t id, Result result) {
    if (id >= games_.size()) games_.resize(id + 1);
    result.played = true;
    games_[id] = result;
    ++count_;
  }

  void forget_from(std::size_t id) {
    for (; games_.size() > id; games_.pop_back()) count_ -= games_.back().played ? 1 : 0;
  }

  std::size_t count() const { return count_; }

  // visit(id, result), in the order of the ids.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t id = 0; id < games_.size(); ++id) {
      if (games_[id].played) visit(id, games_[id]);
    }
  }

 private:
  std::deque<Result> games_;  // A vector would need twice the room as it grows.
  std::size_t count_ = 0;
};

}  // namespace amazons::host
