#include "web/analysis.hpp"

#include "review/review.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeToAnalyse{5000};
constexpr std::size_t kMostRemembered = 1000;

}  // namespace

Analysis::Report Analysis::follow(const Game& game, std::int64_t tab) {
  const std::string fen = to_fen(game.position());
  if (tab == searched_for_ && fen != searched_) consultant_.cancel();
  if (!game.position().has_move()) return {{{.score = opinion_when_lost().score}}, true};
  if (const auto known = finished_.find(fen); known != finished_.end()) {
    return {known->second, true};
  }
  if (consultant_.has_failed()) return {.done = true, .problem = consultant_.take_problem()};

  if (!consultant_.busy()) {
    consultant_.ask(game, kTimeToAnalyse);
    searched_ = fen;
    searched_for_ = tab;
  }
  // Another tab's search is waited for, or the two would cancel each other for ever.
  if (fen != searched_) return {};
  consultant_.note_interest();
  return {consultant_.lines()};
}

Instant Analysis::advance() {
  if (consultant_.take_answer()) {
    if (finished_.size() >= kMostRemembered) finished_.clear();
    finished_[searched_] = consultant_.lines();
  }
  return consultant_.leave_if_unwanted();
}

}  // namespace amazons::host
