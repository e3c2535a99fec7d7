#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "process/console.hpp"
#include "process/interrupt.hpp"
#include "records/game_file.hpp"
#include "report/review_report.hpp"
#include "review/adviser.hpp"

namespace amazons::host {

namespace {

GameRecord chosen_game(const Arguments& arguments) {
  const std::string& file = arguments.get("FILE");
  std::vector<GameRecord> records = read_games(file, {print_note});
  // Saved games all have the id 0.
  const bool has_ids =
      std::ranges::none_of(records, [](const GameRecord& one) { return one.id == kNoId; });
  if (has_ids) std::ranges::stable_sort(records, {}, &GameRecord::id);
  if (!has_ids || records.back().id == 0) {
    for (std::size_t i = 0; i < records.size(); ++i) records[i].id = i;
  }
  const auto id = arguments.integer("--game", 0, static_cast<std::int64_t>(records.back().id));
  if (!id && records.size() > 1) {
    print_note(fmt::format("{} holds {} games. This is the first; --game ID chooses another.", file,
                           records.size()));
  }
  const auto found = std::ranges::find(records, id.value_or(records.front().id), &GameRecord::id);
  if (found == records.end()) throw InputError("{} has no game {}. Choose another.", file, *id);
  GameRecord& record = *found;
  if (record.game.moves().empty()) {
    throw InputError("the game in {} has no moves to review. For one position, use solve or serve.",
                     file);
  }
  return std::move(record);
}

Limits limits_per_position(const Arguments& arguments) {
  Allowance allowance;
  for (const std::string key : {"movetime", "nodes"}) {
    if (const auto value = arguments.find("--" + key)) allowance.set(key, *value, "--" + key);
  }
  if (allowance.movetime)
    return {.movetime = allowance.movetime->count(), .nodes = allowance.nodes};
  return allowance.nodes ? Limits{.nodes = allowance.nodes} : Limits{kTimeToReview.count()};
}

int run_analyse(const Arguments& arguments) {
  const GameRecord record = chosen_game(arguments);
  const Limits limits = limits_per_position(arguments);
  const PlayerSpec spec = chosen_engine(arguments);
  defer_interrupts();
  Adviser adviser(spec);
  const bool shows_progress = is_terminal(Stream::error);
  Game game(record.game.start());
  std::vector<Opinion> opinions{adviser.consult(game, limits)};
  for (const Move move : record.game.moves()) {
    if (shows_progress) {
      write_error(fmt::format("\rMove {} of {}", opinions.size(), record.game.moves().size()));
    }
    game.play(move);
    opinions.push_back(adviser.consult(game, limits));
  }
  if (shows_progress) write_error("\n");
  if (!opinions.front().score)
    print_warning(spec.name +
                  " gives no scores, so no mistake can be found. Choose another --engine.");
  write_output(arguments.has("--json") ? review_as_json(record, opinions)
                                       : review_as_text(record, opinions));
  return kExitDone;
}

}  // namespace

Command analyse_command() {
  return {"analyse",
          "Review a game: each move's score, the best move, and the mistakes",
          {{"FILE", "", "A file of games, in any format that convert reads", Count::one},
           {"--game", "ID", "Which of the file's games: its id, or its place from 0"},
           {"--movetime", "MS", "Time for each position (200)"},
           {"--nodes", "N", "Positions to look at instead, for a review that repeats"},
           engine_parameter(),
           plugins_parameter(),
           {"--json", "", "Print the review as JSON"}},
          "amazons-host analyse game.json --movetime 500",
          run_analyse};
}

}  // namespace amazons::host
