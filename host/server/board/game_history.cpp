#include "server/board/game_history.hpp"

#include <algorithm>

namespace amazons::host {

void GameHistory::replace(Line line) {
  archive();
  line_ = std::move(line);
  go_to_end();
}

bool GameHistory::restore(std::size_t number) {
  const auto found = std::ranges::find(earlier_, number, &Line::number);
  if (found == earlier_.end()) return false;
  Line line = std::move(*found);
  earlier_.erase(found);
  replace(std::move(line));
  return true;
}

void GameHistory::go_to(std::size_t ply) {
  go_to_end();
  session_.rewind(ply);
}

void GameHistory::play_on(const std::function<void(GameSession&)>& event) {
  if (can_redo()) archive();
  event(session_);
  line_.session = session_;
}

void GameHistory::reset_clock(Side side) {
  session_.reset_clock(side);
  line_.session.reset_clock(side);
}

void GameHistory::archive() {
  if (length() == 0 && name_of_start(line_.session.game().start())) return;
  earlier_.push_front(line_);
  earlier_.front().number = ++archived_;
  if (earlier_.size() > kMostEarlierGames) earlier_.pop_back();
}

}  // namespace amazons::host
