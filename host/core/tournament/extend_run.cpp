#include "core/tournament/extend_run.hpp"

#include "core/base/errors.hpp"
#include "core/tournament/schedule.hpp"

namespace amazons::host {

bool extend_run(Plan& plan, std::size_t games) {
  const bool is_rating = plan.format == &rating_format();
  const std::size_t before = is_rating ? plan.rounds * kGamesInRoundOfRating : plan.games;
  if (games == before) return false;
  if (!is_rating && (!plan.format->has_fixed_pairings || plan.format->gives_marks || plan.tuning)) {
    throw InputError(
        "--games cannot lengthen a {}, since its results depend on its length. Start a new run.",
        plan.format->name);
  }
  if (plan.sprt && before == kMostGames)
    throw InputError("this SPRT has no limit on its games. Leave --games out.");
  if (games < before) {
    throw InputError("--games is {}, but the run already has {}{}. Give the new total.", games,
                     before, plan.format->is_contest ? " for each pairing" : "");
  }
  if (is_rating) {
    plan.rounds = rounds_of_rating(games);
  } else {
    plan.earlier_stages.push_back({plan.entries.size(), std::exchange(plan.games, games)});
  }
  if (most_games_of(plan) > kMostGames)
    throw InputError("that would pass the limit of {} games. Lower --games.", kMostGames);
  return true;
}

}  // namespace amazons::host
