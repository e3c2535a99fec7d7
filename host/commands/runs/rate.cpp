#include "commands/commands.hpp"

#include "commands/runs/run_and_report.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/text.hpp"
#include "core/ratings/ladder.hpp"
#include "runner/entries/field.hpp"

namespace amazons::host {

namespace {

constexpr std::int64_t kGamesOfRating = 100;

void choose_ladder(Plan& plan, const AdmittedBots& /*players*/) {
  const auto ratings = ladder_ratings(plan.board.position());
  if (!ratings) {
    throw InputError("only {}, {} and {} have a ladder. Choose one with --board, or use match.",
                     kLadderBoards[0], kLadderBoards[1], kLadderBoards[2]);
  }
  plan.rungs = *ratings;
}

int run_rate(const Arguments& arguments) {
  const Catalog catalog = Catalog::here(arguments.all("--plugins"));
  RunRequest request{.plan = {.format = &rating_format()}, .settle = choose_ladder};
  Plan& plan = request.plan;
  Words names;
  for (const Rung& rung : ladder()) {
    plan.entries.push_back(entry_of(rung));
    names.emplace_back(rung.name);
  }
  plan.opponents = names.size();
  Entry& rated = plan.entries.emplace_back(entry_for(catalog, arguments.get("PLAYER")));
  rated.name = unused_name(rated.name, names);
  read_limits(arguments, catalog, plan);
  read_game_flags(arguments, request);
  plan.games = 2;
  plan.rounds =
      rounds_of_rating(arguments.integer("--games", 1, kMostGames).value_or(kGamesOfRating));
  return run_and_report(arguments, std::move(request));
}

}  // namespace

Command rate_command() {
  return {"rate", "Measure a player's strength on a fixed scale, where greedy is 1000",
          without(joined({{naming_players({"PLAYER", "", "A player as in match", Count::one})},
                          game_parameters("Games to play, in rounds of ten (100)"),
                          limit_parameters(),
                          workload_parameters()}),
                  {"--openings", "--sprt", "--adjudicate", "--shard", "--slurm"}),
          "amazons-host rate ./mybot --nodes 3000 --board 8x8", run_rate};
}

}  // namespace amazons::host
