#include "server/analysis/position_analysis.hpp"

#include "core/review/judgement.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeToAnalyse{5000};
constexpr std::size_t kMostRemembered = 1000;

}  // namespace

PositionAnalysis::Report PositionAnalysis::follow(const Game& game, std::int64_t tab) {
  const std::string fen = to_fen(game.position());
  if (tab == searched_for_ && fen != searched_) engine_.cancel();
  if (!game.position().has_move()) return {{{.score = kLost}}, true};
  if (const auto known = finished_.find(fen); known != finished_.end()) {
    return {known->second, true};
  }
  if (engine_.has_failed()) return {.done = true, .problem = engine_.take_problem()};

  if (!engine_.busy()) {
    engine_.ask(game, kTimeToAnalyse);
    searched_ = fen;
    searched_for_ = tab;
  }
  // Another tab's search is waited for, or the two would cancel each other for ever.
  if (fen != searched_) return {};
  engine_.note_interest();
  return {engine_.lines()};
}

Instant PositionAnalysis::advance() {
  if (engine_.take_answer()) {
    if (finished_.size() >= kMostRemembered) finished_.clear();
    finished_[searched_] = engine_.lines();
  }
  return engine_.leave_if_unwanted();
}

}  // namespace amazons::host
