#include "core/tournament/schedule.hpp"

#include <algorithm>

#include "core/pairing/knockout.hpp"
#include "core/pairing/swiss.hpp"

namespace amazons::host {

std::size_t most_games_of(const Plan& plan) {
  const std::size_t entries = plan.entries.size();
  switch (plan.format) {
    case Format::gauntlet:
      return (entries - 1) * plan.games;
    case Format::swiss:
      return entries / 2 * plan.rounds * plan.games;
    case Format::knockout:
      return (entries - 1) * (plan.games + 2 * kMostExtraPairs);
    default:
      return entries * (entries - 1) / 2 * plan.games;
  }
}

Schedule::Schedule(const Plan& plan)
    : format_(plan.format),
      entries_(plan.entries.size()),
      games_(plan.games),
      rounds_(plan.rounds) {
  if (!plan.has_fixed_pairings()) {
    advance(Results());
    return;
  }
  // In this order, a late entry only adds games at the end.
  for (std::size_t second = 1; second < entries_; ++second) {
    const std::size_t opponents = format_ == Format::gauntlet ? 1 : second;
    for (std::size_t first = 0; first < opponents; ++first) add_block(first, second, games_);
  }
}

ScheduledGame Schedule::at(std::size_t id) const {
  const Block& block = *std::prev(std::ranges::upper_bound(blocks_, id, {}, &Block::first_id));
  const std::size_t game = block.games_before + id - block.first_id;
  ScheduledGame scheduled{.id = id, .entries = {block.first, block.second}, .opening = game / 2};
  if (game % 2 == 1) std::swap(scheduled.entries.white, scheduled.entries.black);
  if (!pairings_.empty()) scheduled.round = pairings_[block.pairing].round;
  return scheduled;
}

bool Schedule::advance(const Results& results) {
  if (format_ != Format::swiss && format_ != Format::knockout) return false;
  const Pairings past = pairings(results);
  if (!std::ranges::all_of(past, &Pairing::finished)) return false;
  const std::size_t before = size_;
  if (format_ == Format::knockout) {
    if (!extend_ties(past)) add_round(pair_knockout_round(entries_, games_, past));
  } else if (past.empty() || past.back().round + 1 < rounds_) {
    add_round(pair_swiss_round(entries_, games_, past));
  }
  return size_ > before;
}

Pairings Schedule::pairings(const Results& results) const {
  Pairings pairings = pairings_;
  if (pairings.empty()) return pairings;
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    Pairing& pairing = pairings[blocks_[i].pairing];
    const std::size_t end = i + 1 < blocks_.size() ? blocks_[i + 1].first_id : size_;
    for (std::size_t id = blocks_[i].first_id; id < end; ++id) {
      const Result* const result = results.find(id);
      if (result == nullptr) continue;
      const std::size_t winner = result->winning_entry() == pairing.first ? 0 : 1;
      ++pairing.wins[winner];
      if (is_fault(result->reason)) ++pairing.faults[1 - winner];
    }
  }
  return pairings;
}

void Schedule::add_block(std::size_t first, std::size_t second, std::size_t games,
                         std::size_t pairing, std::size_t games_before) {
  blocks_.push_back({static_cast<std::uint32_t>(size_), static_cast<std::uint32_t>(games_before),
                     static_cast<std::uint32_t>(pairing), static_cast<std::uint16_t>(first),
                     static_cast<std::uint16_t>(second)});
  size_ += games;
}

void Schedule::add_round(const Pairings& round) {
  for (const Pairing& pairing : round) {
    if (pairing.second) add_block(pairing.first, *pairing.second, pairing.games, pairings_.size());
    pairings_.push_back(pairing);
  }
}

bool Schedule::extend_ties(const Pairings& past) {
  const std::size_t before = size_;
  for (std::size_t i = 0; i < past.size(); ++i) {
    if (knockout_winner(past[i], games_)) continue;
    add_block(past[i].first, *past[i].second, 2, i, past[i].games);
    pairings_[i].games += 2;
  }
  return size_ > before;
}

}  // namespace amazons::host
