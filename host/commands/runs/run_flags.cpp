#include "commands/runs/run_flags.hpp"

#include <limits>

#include "bots/settings/bot_file.hpp"
#include "commands/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr std::int64_t kMostConcurrency = 1024;
constexpr std::int64_t kMostPlies = std::int64_t{kMaxBoardSize} * kMaxBoardSize;
constexpr double kLargestBound = 1000;

SprtBounds parse_bounds(const std::string& text) {
  const std::size_t comma = std::min(text.find(','), text.size());
  const auto elo0 = parse_decimal(trim(text.substr(0, comma)));
  const auto elo1 = parse_decimal(trim(text.substr(std::min(comma + 1, text.size()))));
  if (!elo0 || !elo1 || *elo0 >= *elo1 || *elo0 < -kLargestBound || *elo1 > kLargestBound) {
    throw InputError(
        "--sprt is '{}', but must be two Elo differences from -1000 to 1000, the lower "
        "first: 0,10.",
        excerpt(text));
  }
  return {*elo0, *elo1};
}

void read_openings_flag(const std::string& text, RunRequest& request) {
  if (equal_ignoring_case(text, "none")) return;
  if (parse_integer(text)) {
    request.plan.random_plies = integer_between("--openings", text, 0, kMostPlies);
  } else if (path_exists(text)) {
    request.openings = text;
  } else {
    throw InputError(
        "--openings is '{}', which is not a file. Give none, a number of random "
        "moves, or a file.",
        excerpt(text));
  }
}

std::pair<std::size_t, std::size_t> parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw InputError("--shard is '{}', but must be I/N, with I from 0: 0/4.", excerpt(text));
  }
  const auto count =
      integer_between("the N of --shard I/N", text.substr(slash + 1), 1, kMostShards);
  return {integer_between("the I of --shard I/N", text.substr(0, slash), 0, count - 1), count};
}

}  // namespace

Parameters joined(std::initializer_list<Parameters> groups) {
  Parameters all;
  for (const Parameters& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Parameters limit_parameters() {
  return {
      {"--movetime", "MS",
       "Time for each move (100, which is enforced only if given or for a class)"},
      {"--tc", "S+S", "Seconds for the game, plus seconds after each move: 10+0.1"},
      {"--limits",
       "ARENA",
       "The time and memory of botzone or codingame, with its allowances",
       Count::at_most_one,
       {"botzone", "codingame"}},
      {"--nodes", "N", "Positions to look at for each move"},
      {"--depth", "N", "Moves to look ahead, for bots that go by depth"},
      {"--margin", "MS",
       "Allowed beyond a given time (200; more for a bot that is started on its turn)"},
      {"--timeout", "MS", "Ends a move when no time is given (60000)"},
      {"--clock",
       "C",
       "What a player is charged: wall, or the cpu time of all its threads (wall)",
       Count::at_most_one,
       {"wall", "cpu"}},
      {"--memory", "MB", "Memory in use by each player and build (no limit; 1024 for a class)"},
      {"--sandbox", "", "Keep players from the network, each other and your files (as a class is)"},
      {"--processes", "N", "Processes and threads of each sandboxed player and build (256)"},
      {"--disk", "MB", "What each sandboxed player and build may write (1024)"},
      {"--sandbox-read", "DIR", "Let sandboxed players read this too; may be repeated", Count::any},
      plugins_parameter()};
}

void read_limits(const Arguments& arguments, const Catalog& catalog, Plan& plan) {
  const auto read = [&](std::string_view key) {
    if (const auto value = arguments.find(fmt::format("--{}", key)))
      plan.limit_flags[std::string(key)] = *value;
  };
  std::ranges::for_each(PlayerLimits::kKeys, read);
  std::ranges::for_each(PlayerLimits::kKeysOfRun, read);
  const auto hand_in = std::ranges::find_if(
      plan.entries, [](const Entry& entry) { return entry.hand_in.has_value(); });
  if (plan.has_hand_ins())
    add_limits_of_class(plan.limit_flags, read_defaults(hand_in->bot.defaults));
  plan.limits();  // A bad value is reported now, and not as every entry's fault.
  plan.plugin_folders = catalog.folders();
  plan.sandbox =
      arguments.has("--sandbox") || (plan.has_hand_ins() && !arguments.has("--no-sandbox"));
  for (const char* const flag : {"--processes", "--disk", "--sandbox-read"}) {
    if (arguments.has(flag) && !plan.sandbox) throw InputError("{} needs --sandbox. Add it.", flag);
  }
  for (const std::string& path : arguments.all("--sandbox-read")) {
    if (!path_exists(path)) throw InputError("--sandbox-read is {}, which does not exist.", path);
    plan.sandbox_readable.push_back(full_path(path));
  }
}

Parameters gradebook_parameters() {
  return {{"--gradebook", "FILE",
           "Fill the totals into this export of Canvas's or Moodle's, as gradebook.csv"},
          {"--column", "NAME", "The assignment to fill, in Canvas's export"}};
}

Parameter log_all_parameter() {
  return {"--log-all", "", "Keep the stderr and the transcript of every game, under logs/"};
}

Parameters without(Parameters parameters, const Words& names) {
  std::erase_if(parameters,
                [&](const Parameter& one) { return std::ranges::count(names, one.name) > 0; });
  return parameters;
}

Parameters game_parameters(const std::string& games_help) {
  return {{"--games", "N", games_help},
          board_parameter(),
          {"--openings", "O", "none, a number of random moves (2), or a file"},
          {"--seed", "N", "Makes the openings and the players' seeds repeat (random)"},
          {"--sprt", "ELO0,ELO1", "Play until one of these Elo differences is accepted"},
          {"--adjudicate", "", "End a game once both players report the same proven result"},
          log_all_parameter(),
          {"--out", "DIR", "The folder for the results (a new one under results/)"}};
}

void read_game_flags(const Arguments& arguments, RunRequest& request) {
  Plan& plan = request.plan;
  plan.games = plan.format->is_contest && !plan.format->gives_marks ? 2 : 10;
  if (const auto bounds = arguments.find("--sprt")) {
    if (plan.entries.size() != 2 || !plan.format->has_fixed_pairings) {
      throw InputError("--sprt compares two players. Use it with match.");
    }
    plan.sprt = parse_bounds(*bounds);
    plan.games = kMostGames;
  }
  if (const auto games = arguments.integer("--games", 1, kMostGames)) plan.games = *games;
  plan.adjudicate = arguments.has("--adjudicate");
  plan.logs_all = arguments.has("--log-all");
  plan.shards = read_shard_count(arguments).value_or(1);
  if (read_shard_count(arguments) && !plan.format->has_fixed_pairings) {
    throw InputError(
        "--shard and --slurm cannot split a {}, whose games depend on the results. Use "
        "--concurrency, or a fixed number of games in a match, round robin or gauntlet.",
        plan.format->name);
  }
  request.seed = arguments.integer("--seed", 0, std::numeric_limits<std::int64_t>::max());
  if (arguments.has("--board")) request.board = chosen_board(arguments);
  read_openings_flag(arguments.find("--openings").value_or("2"), request);
  if (const auto folder = arguments.find("--out")) {
    if (folder->empty()) throw InputError("--out is empty. Name a folder.");
    request.folder = *folder;
  }
}

Parameter concurrency_parameter() {
  return {"--concurrency", "N", "Games at a time (the number of cores)"};
}

Parameters workload_parameters() {
  return {concurrency_parameter(),
          {"--shard", "I/N", "Play only share I, from 0, of N"},
          {"--slurm", "N", "Submit N shares as a Slurm job array"},
          {"--watch", "", "Draw the board as the games go"},
          {"--json", "", "Print the results as JSON"}};
}

Workload read_workload(const Arguments& arguments) {
  const int usual = arguments.has("--watch") ? 1 : usable_cores();
  Workload workload{static_cast<std::size_t>(
      arguments.integer("--concurrency", 1, kMostConcurrency).value_or(usual))};
  if (const auto shard = arguments.find("--shard")) workload.shard = parse_shard(*shard).first;
  return workload;
}

std::optional<std::size_t> read_shard_count(const Arguments& arguments) {
  const auto shard = arguments.find("--shard");
  if (shard && arguments.has("--slurm"))
    throw InputError("--shard and --slurm are both given. Keep one.");
  if (shard) return parse_shard(*shard).second;
  return arguments.integer("--slurm", 1, kMostShards);
}

Words tournament_names() {
  Words names;
  for (const TournamentFormat* const format : tournament_formats()) {
    if (format->is_tournament()) names.emplace_back(format->name);
  }
  return names;
}

const TournamentFormat* read_format(const Arguments& arguments) {
  const auto text = arguments.find("--format");
  const TournamentFormat* const format = text ? find_format(lower(*text)) : &round_robin_format();
  if (format != nullptr && format->is_tournament()) return format;
  throw InputError("--format is '{}', but must be {}.{}", excerpt(*text),
                   one_of(tournament_names()), did_you_mean(*text, tournament_names()));
}

}  // namespace amazons::host
