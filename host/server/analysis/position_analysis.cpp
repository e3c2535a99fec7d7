#include "server/analysis/position_analysis.hpp"

#include "core/review/judgement.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostRemembered = 1000;

}  // namespace

std::optional<PositionAnalysis::Report> PositionAnalysis::finished(const Position& position) const {
  if (!position.has_move())
    return Report{.lines = {{.score = kLost}}, .done = true, .best = {.score = kLost}};
  const auto known = finished_.find(to_fen(position));
  return known == finished_.end() ? std::nullopt : std::optional(known->second);
}

PositionAnalysis::Report PositionAnalysis::follow(const Game& game, std::int64_t tab) {
  const std::string fen = to_fen(game.position());
  if (tab == searched_for_ && fen != searched_) engine_.cancel();
  if (auto report = finished(game.position())) return *std::move(report);
  if (engine_.has_failed()) return {.done = true, .problem = engine_.take_problem()};

  if (!engine_.busy()) {
    engine_.ask(game, time_);
    searched_ = fen;
    searched_for_ = tab;
  }
  // Another tab's search is waited for, or the two would cancel each other for ever.
  if (fen != searched_) return {};
  engine_.note_interest();
  return {engine_.lines()};
}

Instant PositionAnalysis::advance() {
  if (const auto best = engine_.take_answer()) {
    if (finished_.size() >= kMostRemembered) finished_.clear();
    finished_[searched_] = {.lines = engine_.lines(), .done = true, .best = *best};
  }
  return engine_.leave_if_unwanted();
}

}  // namespace amazons::host
