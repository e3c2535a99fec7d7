#include "server/analysis/analysis_service.hpp"

#include <algorithm>

#include "os/clock.hpp"
#include "server/analysis/analysis_json.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeToAnalyse{5000};
constexpr Milliseconds kTimeForHint{700};

}  // namespace

AnalysisService::AnalysisService(const PlayerMenu& menu)
    : analysis_(menu.multipv_engine(), kTimeToAnalyse, [this] { alarm_.ring(); }),
      hints_(menu.hint_engine(), kTimeForHint, [this] { alarm_.ring(); }),
      review_(menu.hint_engine(), [this] { alarm_.ring(); }) {
  alarm_.start([this] {
    const std::scoped_lock lock(mutex_);
    return std::min({analysis_.advance(), hints_.advance(), review_.advance()});
  });
}

PositionAnalysis::Report AnalysisService::follow(PositionAnalysis& analysis, const Game& game,
                                                 std::int64_t tab) {
  const std::scoped_lock lock(mutex_);
  alarm_.ring();
  return analysis.follow(game, tab);
}

std::string AnalysisService::analyse(const Game& game, std::int64_t tab) {
  return analysis_json(game.position(), follow(analysis_, game, tab));
}

std::string AnalysisService::hint(const Game& game, std::int64_t tab) {
  return hint_json(follow(hints_, game, tab));
}

std::string AnalysisService::judge(const Game& game, std::int64_t tab) {
  const Game before = game.first_moves(game.moves().size() - 1);
  std::unique_lock lock(mutex_);
  const auto known = hints_.finished(before.position());
  lock.unlock();
  return verdict_json(game, known, follow(hints_, known ? game : before, tab));
}

std::string AnalysisService::review(const GameRecord& record) {
  std::unique_lock lock(mutex_);
  review_.follow(record);
  const GameReview so_far = review_.review();
  const std::string problem = review_.take_problem();
  lock.unlock();
  alarm_.ring();
  return review_json(so_far, problem);
}

}  // namespace amazons::host
