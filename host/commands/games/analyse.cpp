#include <algorithm>
#include <limits>

#include "bots/build/build.hpp"
#include "commands/commands.hpp"
#include "commands/games/analyse_run.hpp"
#include "commands/games/format_flags.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/game_choice.hpp"
#include "core/records/game_writer.hpp"
#include "core/review/review_record.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "players/engine_client.hpp"
#include "report/terminal/review_report.hpp"
#include "runner/game_files.hpp"
#include "runner/review_game.hpp"
#include "runner/step_progress.hpp"

namespace amazons::host {

namespace {

// The engine's move and what follows it.
constexpr std::size_t kMovesOfBetterLine = 4;

GameRecord chosen_game(const Arguments& arguments) {
  const std::string& file = arguments.get("FILE");
  GameChoice choice(arguments.integer("--game", 0, std::numeric_limits<std::int64_t>::max()));
  for_each_game_in(file,
                   {.on_note = print_note,
                    .wants_names = arguments.has("--to"),
                    .on_bad_game = [&](const std::string& problem) { choice.add_bad(problem); }},
                   [&](GameRecord&& record) { choice.add(std::move(record)); });
  GameRecord record = choice.take(file, print_note);
  if (record.game().moves().empty()) {
    throw InputError("the game in {} has no moves to review. For one position, use solve or serve.",
                     file);
  }
  return record;
}

std::string review_as_record(GameRecord record, const GameReview& review,
                             const RecordFormat& format, EngineClient& engine,
                             const SearchLimits& search) {
  const auto go_on = [&](const Game& game, std::size_t length) {
    return length < kMovesOfBetterLine ? engine.analyse(game, search).move : std::nullopt;
  };
  if (const std::size_t replaced = add_review(record.tree, review, go_on); replaced > 0)
    print_note(
        fmt::format("the review's scores take the place of {} of the record's own.", replaced));
  GameWriter writer(format);
  writer.add(record);
  return writer.finish(print_note);
}

int run_analyse(const Arguments& arguments) {
  const RecordFormat* const format = chosen_format(arguments, "--to");
  if (format != nullptr && arguments.has("--json"))
    throw InputError("--to prints a record, and --json a table of the review. Give one of them.");
  if (is_folder(arguments.get("FILE"))) return analyse_run(arguments);
  for (const char* const flag : {"--player", "--games"}) {
    if (arguments.has(flag))
      throw InputError("{} is for a run's folder, and {} is none. Name the folder.", flag,
                       arguments.get("FILE"));
  }
  const GameRecord record = chosen_game(arguments);
  const SearchLimits search =
      chosen_search(arguments).value_or(SearchLimits{kTimeToReview.count()});
  defer_interrupts();
  EngineClient engine(with_notes_printed(build_bot(chosen_engine(arguments))));
  const GameReview review = [&] {
    StepProgress progress(is_terminal(Stream::error) ? "Reviewing" : "", record.length() + 1);
    return review_game(record, engine, search, [&] { progress.advance(); });
  }();
  if (format != nullptr) {
    write_output(review_as_record(record, review, *format, engine, search));
  } else {
    write_output(arguments.has("--json") ? review_as_json(review)
                                         : review_as_text(review, record.names));
  }
  return kExitDone;
}

}  // namespace

Command analyse_command() {
  return {"analyse",
          "Review a game's moves, or find a player's weak spots in a run",
          {{"FILE", "", "A file of games, in any format that convert reads, or a run's folder",
            Count::one},
           {"--game", "ID", "Which of the file's games: its id, or its place from 0"},
           {"--player", "NAME", "Whose games of the run to sum up"},
           {"--games", "N", "The most of them to review (100)"},
           {"--movetime", "MS", "Time for each position (200; for a run, 10000 nodes)"},
           {"--nodes", "N", "Positions to look at instead, for a review that repeats"},
           {"--depth", "N", "Moves to look ahead instead"},
           concurrency_parameter(),
           engine_parameter(),
           plugins_parameter(),
           {"--to", "FORMAT", "Print the reviewed game as a record: " + one_of(format_names(true)),
            Count::at_most_one, format_names(true)},
           {"--json", "", "Print the review as JSON"}},
          "amazons-host analyse game.json --movetime 500",
          run_analyse};
}

}  // namespace amazons::host
