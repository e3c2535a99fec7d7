#include "server/board/game_history.hpp"

#include <algorithm>

namespace amazons::host {

GameHistory::Line GameHistory::Line::of(const GameRecord& record, const PlayerMenu& menu,
                                        const Players& seated) {
  PlayerLimits limits;
  if (record.clock) limits.set("tc", record.clock->tc, "the clock");
  return {GameSession(record, limits.tc), limits.tc, Lineup(menu, record, seated)};
}

void GameHistory::replace(Line line) {
  archive();
  line_ = std::move(line);
  go_to_end();
}

std::optional<GameHistory::Line> GameHistory::take_earlier(std::size_t number) {
  const auto found = std::ranges::find(earlier_, number, &Line::number);
  if (found == earlier_.end()) return std::nullopt;
  Line line = std::move(*found);
  earlier_.erase(found);
  return line;
}

void GameHistory::go_to(std::size_t ply) {
  go_to_end();
  session_.go_to(record().tree.main_node(ply));
}

void GameHistory::play_on(const Players& players, const std::function<void(GameSession&)>& event) {
  const bool had_undone = can_redo();
  const std::size_t before = ply();
  event(session_);
  if (shared_moves(session_.game(), line_.session.game()) > before) {
    line_.lineup.credit_move(record(), players);
    go_to(ply());
    return;
  }
  if (had_undone) archive();
  line_.session = session_;
  line_.lineup.credit(record(), players);
}

void GameHistory::seat(Side side, const MenuItem& player) {
  line_.lineup.seat(side, player);
  if (line_.control) return;
  // A clock that is not the game's was the last bot's own.
  session_.reset_clock(side);
  line_.session.reset_clock(side);
}

void GameHistory::spend(Duration time) {
  session_.spend(time);
  if (ply() == length()) line_.session.spend(time);
}

void GameHistory::archive() {
  if (length() == 0 && name_of_start(line_.session.game().start())) return;
  earlier_.push_front(line_);
  earlier_.front().number = ++archived_;
  if (earlier_.size() > kMostEarlierGames) earlier_.pop_back();
}

}  // namespace amazons::host
