#include "commands/games/analyse_run.hpp"

#include "bots/build/build.hpp"
#include "commands/commands.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/text.hpp"
#include "os/interrupt.hpp"
#include "report/terminal/weak_spots_report.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/parallel.hpp"
#include "runner/review_game.hpp"
#include "runner/step_progress.hpp"

namespace amazons::host {

namespace {

constexpr std::int64_t kUsualGamesReviewed = 100;

std::size_t chosen_entry(const Arguments& arguments, const Plan& plan) {
  Words names;
  for (const Entry& entry : plan.entries) names.push_back(entry.name);
  const auto name = arguments.find("--player");
  const auto found = std::ranges::find(names, name.value_or(""));
  if (found != names.end()) return found - names.begin();
  throw InputError("{} The run's players are: {}",
                   name ? fmt::format("--player is '{}', who is not in this run.{}", excerpt(*name),
                                      did_you_mean(*name, names))
                        : "say whose games to review, with --player NAME.",
                   excerpt(join(names, ", "), 500));
}

// Over the cap it takes them at even steps, so that no opponent is favoured.
std::vector<GameRecord> games_to_review(const Run& run, std::size_t entry, std::size_t most) {
  std::vector<const Result*> own;
  run.results().for_each([&](std::size_t, const Result& result) {
    if (result.winning_entry() == entry || result.losing_entry() == entry) own.push_back(&result);
  });
  if (own.empty())
    throw InputError("{} has played no game in this run. Resume it first.",
                     excerpt(run.plan().entries[entry].name));
  const std::size_t count = std::min(most, own.size());
  if (count < own.size())
    print_note(
        fmt::format("this reviews {} of its {} games. --games takes more.", count, own.size()));
  GameFetcher fetcher(run);
  std::vector<GameRecord> games;
  for (std::size_t i = 0; i < count; ++i) {
    // A pair stays whole, so that both colours are seen.
    games.push_back(
        fetcher.record(*own[count == own.size() ? i : i / 2 * own.size() / count * 2 + i % 2]));
  }
  return games;
}

}  // namespace

int analyse_run(const Arguments& arguments) {
  const fs::path folder = full_path(arguments.get("FILE"));
  const Run run = read_run(folder, read_plan(folder), print_note);
  for (const char* const flag : {"--game", "--to"}) {
    if (arguments.has(flag))
      throw InputError(
          "{} takes one game of a file, such as the run's games.jsonl. Name that file.", flag);
  }
  const std::size_t entry = chosen_entry(arguments, run.plan());
  const std::string& name = run.plan().entries[entry].name;
  const std::vector<GameRecord> games = games_to_review(
      run, entry, arguments.integer("--games", 1, kMostGames).value_or(kUsualGamesReviewed));
  const SearchLimits search = chosen_search(arguments).value_or(kSearchForWeakSpots);
  defer_interrupts();
  const BuiltBot built = with_notes_printed(build_bot(chosen_engine(arguments)));

  std::vector<GameReview> reviews(games.size());
  {
    StepProgress progress("Reviewing", games.size());
    for_each_in_parallel(games.size(), read_workload(arguments).concurrency, [&](std::size_t i) {
      reviews[i] = review_game(games[i], built, search);
      progress.advance();
    });
  }
  WeakSpots spots;
  for (std::size_t i = 0; i < games.size(); ++i)
    spots.add(games[i], reviews[i], games[i].names.white == name ? Side::white : Side::black);
  write_output(arguments.has("--json") ? weak_spots_as_json(spots, name)
                                       : weak_spots_as_text(spots, name));
  return kExitDone;
}

}  // namespace amazons::host
