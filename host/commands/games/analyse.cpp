#include <algorithm>
#include <limits>

#include "bots/build/build.hpp"
#include "commands/commands.hpp"
#include "commands/games/analyse_run.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "players/engine_client.hpp"
#include "report/terminal/review_report.hpp"
#include "runner/game_files.hpp"

namespace amazons::host {

namespace {

// The games of a run go by their ids, and all others by their places. Saved games all have the id
// 0.
bool goes_by_ids(const std::vector<ListedGame>& games) {
  bool has_later_id = false;
  std::size_t good = 0;
  for (const ListedGame& game : games) {
    if (!game.record) continue;
    if (game.record->id == kNoId) return false;
    has_later_id = has_later_id || game.record->id > 0;
    ++good;
  }
  return has_later_id || good == 1;
}

ListedGame& game_by_id(std::vector<ListedGame>& games, const Arguments& arguments) {
  const auto id_of = [](const ListedGame& game) { return game.record ? game.record->id : kNoId; };
  const auto id = arguments.integer("--game", 0, std::numeric_limits<std::int64_t>::max());
  if (!id)
    return games.front().record ? *std::ranges::min_element(games, {}, id_of) : games.front();
  const auto found = std::ranges::find(games, static_cast<std::size_t>(*id), id_of);
  if (found != games.end()) return *found;
  const auto last = std::ranges::max_element(games, {}, id_of);  // A bad one, if there is any.
  throw InputError("{} has no game {}{}", arguments.get("FILE"), *id,
                   last->record ? fmt::format(". Choose another --game, up to {}.", id_of(*last))
                                : " that can be read. " + last->problem);
}

GameRecord chosen_game(const Arguments& arguments) {
  const std::string& file = arguments.get("FILE");
  std::vector<ListedGame> games =
      list_games(read_file(file, kLargestFileKept), shown(file), {print_note});
  if (!arguments.has("--game") && games.size() > 1) {
    print_note(fmt::format("{} holds {} games. This is the first; --game ID chooses another.", file,
                           games.size()));
  }
  const bool by_ids = goes_by_ids(games);
  const std::size_t place =
      by_ids ? 0 : arguments.integer("--game", 0, std::ssize(games) - 1).value_or(0);
  ListedGame& chosen = by_ids ? game_by_id(games, arguments) : games[place];
  if (!chosen.record && games.size() > 1)
    throw InputError("--game {} cannot be read. Counting from 1, it is {}", place, chosen.problem);
  GameRecord& record = chosen.good_record();
  if (!by_ids) record.id = place;
  const auto bad = std::ranges::find(
      games, false, [](const ListedGame& game) { return game.record.has_value(); });
  if (std::cmp_less(bad - games.begin(), place))
    print_note("a game before this one cannot be read, so check that it is the one you mean: " +
               bad->problem);
  if (record.game().moves().empty()) {
    throw InputError("the game in {} has no moves to review. For one position, use solve or serve.",
                     file);
  }
  return std::move(record);
}

int run_analyse(const Arguments& arguments) {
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
  const bool shows_progress = is_terminal(Stream::error);
  GameReview review(record);
  while (!review.done()) {
    if (shows_progress) {
      write_error(fmt::format("\rMove {} of {}", review.answers().size(), record.length()));
    }
    review.add(engine.analyse(review.next_position(), search));
  }
  if (shows_progress) write_error("\n");
  if (!review.answers().front().score)
    print_warning(engine.built().spec.name +
                  " gives no scores, so no mistake can be found. Choose another --engine.");
  write_output(arguments.has("--json") ? review_as_json(review)
                                       : review_as_text(review, record.names));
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
           {"--json", "", "Print the review as JSON"}},
          "amazons-host analyse game.json --movetime 500",
          run_analyse};
}

}  // namespace amazons::host
