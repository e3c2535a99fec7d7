#include "core/tournament/run.hpp"
#include "core/base/digest.hpp"

#include <algorithm>
#include <amazons/random.hpp>

namespace amazons::host {

namespace {

constexpr std::size_t kRepeatsThatEndSprt = 25;  // Or a whole book's worth, if that is more.
constexpr std::uint64_t kForTuning = 3;  // The openings and the players have the seeds before it.

std::uint64_t digest_of_game(const GameRecord& record, const BySide<std::size_t>& entries) {
  Digest digest;
  digest.add(fmt::format("{} {} {}", entries.white, entries.black,
                         entries[record.outcome.value().winner]));
  digest.add(to_fen(record.game().start()));
  digest.add(bytes_of(record.game().moves()));
  return digest.value();
}

}  // namespace

Run::Run(fs::path folder, Plan plan)
    : folder_(std::move(folder)), plan_(std::move(plan)), schedule_(plan_) {
  if (plan_.tuning)
    spsa_.emplace(*plan_.tuning, plan_.games / 2, derive_seed(plan_.seed, kForTuning));
}

void Run::add(const GameRecord& record, const BySide<std::size_t>& entries, const fs::path& file,
              std::uint64_t offset) {
  if (sprt_.verdict) return;
  const Outcome& outcome = record.outcome.value();
  Result result{.offset = offset,
                .digest = digest_of_game(record, entries),
                .winner = outcome.winner,
                .reason = outcome.reason == Reason::unknown ? Reason::no_moves : outcome.reason};
  for (const Side side : kSides) {
    result.entries[side] = static_cast<std::uint16_t>(entries[side]);
    result.cpu_ms[side] =
        static_cast<std::uint32_t>(whole_ms(record.cpu[side].value_or(Duration())));
  }
  Side side = record.game().start().to_move();
  for (std::size_t i = 0; i < record.length(); ++i) {
    const MoveNote& note = record.tree.main_note(i);
    if (note.time) {
      result.time_ms[side] += static_cast<std::uint32_t>(whole_ms(*note.time));
      ++result.moves[side];
    }
    side = opponent(side);
  }
  add(record.id, result, file);
}

void Run::add(std::size_t id, Result result, const fs::path& file) {
  auto known = std::ranges::find(files_, file.native(), &fs::path::native);
  if (known == files_.end()) known = files_.insert(known, file);
  result.file = static_cast<std::uint16_t>(known - files_.begin());
  results_.add(id, result);
  if (plan_.sprt) {
    if (const auto wins = wins_in_pair(id)) ++all_pairs_.at(*wins);
    continue_sprt();
  }
  while (const auto wins = spsa_ ? wins_in_pair(2 * spsa_->pairs_known()) : std::nullopt)
    spsa_->add(*wins);
}

std::optional<std::size_t> Run::wins_in_pair(std::size_t id) const {
  const std::array pair{results_.find(id), results_.find(id ^ 1)};
  if (std::ranges::count(pair, nullptr) > 0) return std::nullopt;
  return std::ranges::count(pair, 0U, &Result::winning_entry);
}

void Run::catch_up_with(const Run& other) {
  for (std::size_t id = sprt_.games; !sprt_.has_ended(); ++id) {
    const Result* const result = other.results_.find(id);
    if (result == nullptr) return;
    if (results_.find(id) == nullptr) add(id, *result, other.file_of(*result));
  }
}

bool Run::has_enough_for_sprt() const {
  return verdict_of(log_likelihood_ratio(all_pairs_, plan_.sprt.value())).has_value();
}

std::optional<ScheduledGame> Run::playable(std::size_t id) const {
  ScheduledGame scheduled = schedule_.at(id);
  if (!spsa_) return scheduled;
  if (!spsa_->can_play(id / 2)) return std::nullopt;
  const auto values = spsa_->values_in(id / 2);
  for (const Side side : kSides) scheduled.tuned[side] = values.at(scheduled.entries[side]);
  return scheduled;
}

void Run::continue_sprt() {
  while (!sprt_.verdict) {
    const auto wins = wins_in_pair(sprt_.games);
    if (sprt_.out_of_new_games || !wins) return;
    const std::size_t known = games_in_sprt_.size();
    for (int game = 0; game < 2; ++game)
      games_in_sprt_.insert(results_.find(sprt_.games++)->digest);
    ++sprt_.pairs.at(*wins);
    const double weight =
        static_cast<double>(games_in_sprt_.size()) / static_cast<double>(sprt_.games);
    sprt_.llr = weight * log_likelihood_ratio(sprt_.pairs, *plan_.sprt);
    if (games_in_sprt_.size() == known) {
      sprt_.out_of_new_games =
          ++repeated_pairs_ >= std::max(kRepeatsThatEndSprt, plan_.openings.size());
      continue;
    }
    repeated_pairs_ = 0;
    sprt_.verdict = verdict_of(sprt_.llr);
  }
  // Which later games happened to end first depends on timing, so they do not count.
  results_.forget_from(sprt_.games);
}

bool Run::advance() {
  bool added = false;
  while (schedule_.advance(results_)) added = true;  // A round of void games is over at once.
  return added;
}

bool Run::needs(std::size_t id, std::optional<std::size_t> shard) const {
  if (sprt_.has_ended() || results_.find(id) != nullptr) return false;
  if (shard && plan_.shard_of(id) != shard) return false;
  const ScheduledGame scheduled = schedule_.at(id);
  return !plan_.is_void(scheduled.entries) && !plan_.entries[scheduled.entries.white].dropped &&
         !plan_.entries[scheduled.entries.black].dropped;
}

std::size_t Run::games_left(std::optional<std::size_t> shard) const {
  std::size_t count = 0;
  for (std::size_t id = 0; id < schedule_.size(); ++id) count += needs(id, shard) ? 1 : 0;
  return count + schedule_.games_to_come();
}

}  // namespace amazons::host
