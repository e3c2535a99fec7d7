#include "web/shared_table.hpp"

#include "web/table_json.hpp"

namespace amazons::host {

SharedTable::SharedTable(const Roster& roster, const Game& game,
                         const BySide<const Candidate*>& players)
    : table_(roster, game, players, [this] { note_news(); }),
      thread_([this](const std::stop_token& stop) { keep_going(stop); }) {}

std::string SharedTable::change(const std::function<void(Table&)>& apply) {
  const std::scoped_lock lock(mutex_);
  apply(table_);
  advance();
  woken_.notify_one();
  return state_json(table_, version_);
}

std::optional<std::string> SharedTable::next_state(std::int64_t& seen, Milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, patience, [&] { return version_ != seen; })) return std::nullopt;
  seen = version_;
  return state_json(table_, version_);
}

void SharedTable::note_news() {
  const std::scoped_lock lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void SharedTable::advance() {
  has_news_ = false;
  due_ = table_.advance();
  ++version_;
  changed_.notify_all();
}

void SharedTable::keep_going(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    if (has_news_ || Clock::now() >= due_) advance();
    const Instant due = due_;
    woken_.wait_until(lock, stop, due, [&] { return has_news_ || due_ != due; });
  }
}

}  // namespace amazons::host
