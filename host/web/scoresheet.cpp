#include "web/scoresheet.hpp"

#include <algorithm>
#include <span>

namespace amazons::host {

namespace {

std::optional<Outcome> outcome_by_the_rules(const Game& game) {
  return Referee(game, {}).record().outcome;
}

}  // namespace

Game Scoresheet::game_at(std::size_t ply) const {
  Game game(line_.record.game.start());
  for (const Move move : std::span(line_.record.game.moves()).first(ply)) game.play(move);
  return game;
}

void Scoresheet::replace(Line line) {
  shelve();
  line_ = std::move(line);
  line_.record.notes.resize(length());
  line_.clocks.resize(length() + 1);
  if (auto outcome = outcome_by_the_rules(line_.record.game)) line_.record.outcome = outcome;
  go_to_end();
}

bool Scoresheet::restore(std::size_t number) {
  const auto found = std::ranges::find(earlier_, number, &Line::number);
  if (found == earlier_.end()) return false;
  Line line = std::move(*found);
  earlier_.erase(found);
  replace(std::move(line));
  return true;
}

void Scoresheet::go_to(std::size_t ply) {
  record_ = line_.record;
  record_.game = game_at(ply);
  record_.notes.resize(ply);
  record_.outcome = outcome_by_the_rules(record_.game);
}

void Scoresheet::write(const Referee& referee, const Clocks& clocks) {
  if (can_redo()) shelve();
  line_.clocks.resize(ply() + 1);
  if (referee.game().moves().size() > ply()) {
    record_.game.play(referee.game().moves().back());
    record_.notes.push_back(referee.record().notes.back());
    line_.clocks.push_back(clocks);
  }
  record_.outcome = referee.record().outcome;
  line_.record = record_;
}

void Scoresheet::name(Side side, const std::string& name) { record_.names[side] = name; }

void Scoresheet::reset_clock(Side side) {
  for (Clocks& clocks : line_.clocks) clocks[side].reset();
}

void Scoresheet::shelve() {
  if (length() == 0 && name_of_start(line_.record.game.start())) return;
  earlier_.push_front(line_);
  earlier_.front().number = ++shelved_;
  if (earlier_.size() > kMostEarlierGames) earlier_.pop_back();
}

}  // namespace amazons::host
