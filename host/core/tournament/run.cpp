#include "core/tournament/run.hpp"

#include <algorithm>

namespace amazons::host {

Run::Run(fs::path folder, Plan plan)
    : folder_(std::move(folder)), plan_(std::move(plan)), schedule_(plan_) {}

void Run::add(const GameRecord& record, const BySide<std::size_t>& entries, const fs::path& file,
              std::uint64_t offset) {
  if (sprt_.verdict) return;
  auto known = std::ranges::find(files_, file.native(), &fs::path::native);
  if (known == files_.end()) known = files_.insert(known, file);
  const Outcome& outcome = record.outcome.value();
  Result result{.offset = offset,
                .file = static_cast<std::uint16_t>(known - files_.begin()),
                .winner = outcome.winner,
                .reason = outcome.reason == Reason::unknown ? Reason::no_moves : outcome.reason};
  for (const Side side : kSides) {
    result.entries[side] = static_cast<std::uint16_t>(entries[side]);
    result.cpu_ms[side] =
        static_cast<std::uint32_t>(whole_ms(record.cpu[side].value_or(Duration())));
  }
  Side side = record.game.start().to_move();
  for (const MoveNote& note : record.notes) {
    if (note.time) {
      result.time_ms[side] += static_cast<std::uint32_t>(whole_ms(*note.time));
      ++result.moves[side];
    }
    side = opponent(side);
  }
  results_.add(record.id, result);
  if (plan_.sprt) continue_sprt();
}

void Run::continue_sprt() {
  while (!sprt_.verdict) {
    const std::array pair{results_.find(sprt_.games), results_.find(sprt_.games + 1)};
    if (std::ranges::count(pair, nullptr) > 0) return;
    ++sprt_.pairs[std::ranges::count(pair, 0U, &Result::winning_entry)];
    sprt_.games += 2;
    sprt_.llr = log_likelihood_ratio(sprt_.pairs, *plan_.sprt);
    sprt_.verdict = verdict_of(sprt_.llr);
  }
  // Which later games happened to end first depends on timing, so they do not count.
  results_.forget_from(sprt_.games);
}

bool Run::needs(std::size_t id, std::optional<std::size_t> shard) const {
  if (sprt_.verdict || results_.find(id) != nullptr) return false;
  if (shard && plan_.shard_of(id) != shard) return false;
  const ScheduledGame scheduled = schedule_.at(id);
  return !plan_.entries[scheduled.entries.white].dropped &&
         !plan_.entries[scheduled.entries.black].dropped;
}

std::size_t Run::games_left(std::optional<std::size_t> shard) const {
  std::size_t count = 0;
  for (std::size_t id = 0; id < schedule_.size(); ++id) count += needs(id, shard) ? 1 : 0;
  return count + schedule_.games_to_come();
}

}  // namespace amazons::host
