#include "core/tournament/schedule.hpp"

#include <algorithm>

namespace amazons::host {

std::size_t most_games_of(const Plan& plan) {
  return plan.format->pairing_count(plan.size()) * (plan.games + plan.format->most_extra_games);
}

Schedule::Schedule(const Plan& plan) : format_(plan.format), run_size_(plan.size()) {
  for (const Entry& entry : plan.entries) can_start_.push_back(entry.can_start);
  std::vector<Stage> stages = plan.earlier_stages;
  stages.push_back({plan.entries.size(), plan.games});
  std::vector<std::size_t> games;  // Of each pairing, so far.
  for (const Stage& stage : stages) {
    RunSize size = run_size_;
    size.entries = stage.entries;
    const auto pairs = format_->fixed_pairings(size);
    games.resize(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (games[i] >= stage.games) continue;
      add_block(pairs[i].first, pairs[i].second, stage.games - games[i], 0, games[i]);
      games[i] = stage.games;
    }
  }
  advance(Results());
}

ScheduledGame Schedule::at(std::size_t id) const {
  const Block& block = *std::prev(std::ranges::upper_bound(blocks_, id, {}, &Block::first_id));
  const std::size_t game = block.games_before + id - block.first_id;
  ScheduledGame scheduled{.id = id,
                          .entries = {block.first, block.second},
                          .opening = (format_->repeats_openings ? game : id) / 2};
  if (game % 2 == 1) std::swap(scheduled.entries.white, scheduled.entries.black);
  if (!pairings_.empty()) scheduled.round = pairings_[block.pairing].round;
  return scheduled;
}

bool Schedule::advance(const Results& results) {
  if (format_->has_fixed_pairings) return false;
  const Pairings past = pairings(results);
  if (!std::ranges::all_of(past, &Pairing::finished)) return false;
  const std::size_t before = size_;
  if (!extend_ties(past)) add_round(format_->next_round(run_size_, past));
  return size_ > before;
}

std::size_t Schedule::games_to_come() const {
  if (format_->has_fixed_pairings) return 0;
  const std::size_t paired = std::ranges::count_if(
      pairings_, [](const Pairing& pairing) { return pairing.second.has_value(); });
  return (std::max(format_->pairing_count(run_size_), paired) - paired) * run_size_.games;
}

Pairings Schedule::pairings(const Results& results) const {
  Pairings pairings = pairings_;
  if (pairings.empty()) return pairings;
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    Pairing& pairing = pairings[blocks_[i].pairing];
    const std::size_t end = i + 1 < blocks_.size() ? blocks_[i + 1].first_id : size_;
    for (std::size_t id = blocks_[i].first_id; id < end; ++id) {
      const Result* const result = results.find(id);
      if (result == nullptr && !pairing.is_void) continue;
      const std::size_t winning_entry =
          result != nullptr ? result->winning_entry() : at(id).entries.black;
      const std::size_t winner = winning_entry == pairing.first ? 0 : 1;
      ++pairing.wins[winner];
      if (result == nullptr || is_fault(result->reason)) ++pairing.faults[1 - winner];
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
    pairings_.back().is_void =
        pairing.second && !can_start_[pairing.first] && !can_start_[*pairing.second];
  }
}

bool Schedule::extend_ties(const Pairings& past) {
  const std::size_t before = size_;
  for (std::size_t i = 0; i < past.size(); ++i) {
    const std::size_t extra = format_->extra_games(run_size_, past[i]);
    if (extra == 0) continue;
    add_block(past[i].first, *past[i].second, extra, i, past[i].games);
    pairings_[i].games += extra;
  }
  return size_ > before;
}

}  // namespace amazons::host
