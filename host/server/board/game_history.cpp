#include "server/board/game_history.hpp"

#include <algorithm>
#include <span>

namespace amazons::host {

namespace {

std::optional<Outcome> outcome_by_the_rules(const Game& game) {
  return GameSession(game, {}).record().outcome;
}

}  // namespace

Game GameHistory::game_at(std::size_t ply) const {
  Game game(line_.record.game.start());
  for (const Move move : std::span(line_.record.game.moves()).first(ply)) game.play(move);
  return game;
}

void GameHistory::replace(Line line) {
  archive();
  line_ = std::move(line);
  line_.record.notes.resize(length());
  line_.clocks.resize(length() + 1);
  if (auto outcome = outcome_by_the_rules(line_.record.game)) line_.record.outcome = outcome;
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
  record_ = line_.record;
  record_.game = game_at(ply);
  record_.notes.resize(ply);
  record_.outcome = outcome_by_the_rules(record_.game);
}

void GameHistory::write(const GameSession& session, const Clocks& clocks) {
  if (can_redo()) archive();
  line_.clocks.resize(ply() + 1);
  if (session.game().moves().size() > ply()) {
    record_.game.play(session.game().moves().back());
    record_.notes.push_back(session.record().notes.back());
    line_.clocks.push_back(clocks);
  }
  record_.outcome = session.record().outcome;
  line_.record = record_;
}

void GameHistory::name(Side side, const std::string& name) { record_.names[side] = name; }

void GameHistory::reset_clock(Side side) {
  for (Clocks& clocks : line_.clocks) clocks[side].reset();
}

void GameHistory::archive() {
  if (length() == 0 && name_of_start(line_.record.game.start())) return;
  earlier_.push_front(line_);
  earlier_.front().number = ++archived_;
  if (earlier_.size() > kMostEarlierGames) earlier_.pop_back();
}

}  // namespace amazons::host
