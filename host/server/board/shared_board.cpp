#include "server/board/shared_board.hpp"

#include "server/board/board_json.hpp"

namespace amazons::host {

SharedBoard::SharedBoard(const PlayerMenu& menu, const Game& game, const Players& players)
    : board_(menu, game, players, [this] { note_news(); }),
      thread_([this](const std::stop_token& stop) { keep_going(stop); }) {}

std::string SharedBoard::change(const std::function<void(Board&)>& apply) {
  const std::scoped_lock lock(mutex_);
  apply(board_);
  advance();
  woken_.notify_one();
  return state_json(board_, version_);
}

std::optional<std::string> SharedBoard::next_state(std::int64_t& seen, Milliseconds timeout) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, timeout, [&] { return version_ != seen; })) return std::nullopt;
  seen = version_;
  return state_json(board_, version_);
}

void SharedBoard::note_news() {
  const std::scoped_lock lock(mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void SharedBoard::advance() {
  has_news_ = false;
  due_ = board_.advance();
  ++version_;
  changed_.notify_all();
}

void SharedBoard::keep_going(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    if (has_news_ || Clock::now() >= due_) advance();
    const Instant due = due_;
    woken_.wait_until(lock, stop, due, [&] { return has_news_ || due_ != due; });
  }
}

}  // namespace amazons::host
