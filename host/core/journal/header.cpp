#include "core/journal/header.hpp"

#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/game/game_json.hpp"
#include "core/tournament/schedule.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

json game_json(const Game& game) {
  json moves = json::array();
  for (const Move move : game.moves()) moves.push_back(to_string(move));
  return {{"start", to_fen(game.start())}, {"moves", moves}};
}

json rules_json(const Plan& plan) {
  json openings = json::array();
  for (const Game& opening : plan.openings) openings.push_back(game_json(opening));
  json rules{{"format", plan.format->name},
             {"seed", plan.seed},
             {"games", plan.games},
             {"rounds", plan.rounds},
             {"board", game_json(plan.board)},
             {"random_plies", plan.random_plies},
             {"openings", openings},
             {"limits", plan.limit_flags},
             {"sprt", plan.sprt ? json{plan.sprt->elo0, plan.sprt->elo1} : json()},
             {"adjudicate", plan.adjudicate},
             {"sandbox", plan.sandbox},
             {"shards", plan.shards}};
  // These are left out where they do not apply, so that a run keeps the id that 1.0 gave it.
  if (plan.has_contest_file) rules["has_contest_file"] = true;
  for (const Mark& mark : plan.marks) {
    rules["marks"].push_back({{"name", mark.name},
                              {"opponent", mark.opponent},
                              {"wins", mark.wins},
                              {"points", mark.points}});
  }
  if (!plan.rungs.empty()) rules["rungs"] = plan.rungs;
  if (plan.tuning) {
    rules["tuning"]["lag"] = plan.tuning->lag;
    for (const auto& [name, low, high, start] : plan.tuning->options)
      rules["tuning"]["options"].push_back(
          {{"name", name}, {"low", low}, {"high", high}, {"start", start}});
  }
  for (const Stage& stage : plan.earlier_stages)
    rules["earlier_stages"].push_back({{"entries", stage.entries}, {"games", stage.games}});
  return rules;
}

std::size_t number(const json& object, const char* key, std::size_t least, std::size_t most) {
  const auto value = object.at(key).get<std::size_t>();
  if (value < least || value > most) throw InputError("\"{}\" is out of range.", key);
  return value;
}

std::optional<HandIn> read_hand_in(const json& entry) {
  if (!entry.contains("hand_in")) return std::nullopt;
  const json& hand_in = entry["hand_in"];
  return HandIn{hand_in.at("student"), hand_in.at("late"), hand_in.at("digest"),
                hand_in.at("problem")};
}

void read_marks(const json& run, Plan& plan) {
  for (const json& mark : run.value("marks", json::array())) {
    plan.marks.push_back({mark.at("name"), number(mark, "opponent", 0, plan.entries.size() - 2),
                          mark.at("wins"), mark.at("points")});
    plan.opponents = std::max(plan.opponents, plan.marks.back().opponent + 1);
  }
  if (plan.format->gives_marks == plan.marks.empty())
    throw InputError("the marks do not fit the format.");
}

void read_rungs(const json& run, Plan& plan) {
  if (plan.format != &rating_format()) return;
  constexpr double kFarthestRung = 20'000;
  plan.rungs = run.at("rungs").get<std::vector<double>>();
  plan.opponents = plan.rungs.size();
  const auto is_absurd = [](double rung) { return std::abs(rung) > kFarthestRung; };
  if (plan.opponents + 1 != plan.entries.size() || std::ranges::any_of(plan.rungs, is_absurd))
    throw InputError("the rungs do not fit the entries.");
}

Tuning read_tuning(const json& written) {
  Tuning tuning{.lag = number(written, "lag", 0, kMostGames)};
  for (const json& option : written.at("options"))
    tuning.options.push_back(
        {option.at("name"), option.at("low"), option.at("high"), option.at("start")});
  if (tuning.options.empty() || !std::ranges::all_of(tuning.options, &TunedOption::is_sound))
    throw InputError("the tuned options are out of range.");
  return tuning;
}

Entry read_entry(const json& entry) {
  return {.name = entry.at("name"),
          .player = entry.at("player"),
          .base = entry.at("base").get<std::string>(),
          .defaults = entry.at("defaults").get<std::string>(),
          .fingerprint = entry.at("fingerprint"),
          .problem = entry.at("problem"),
          .can_start = entry.at("can_start"),
          .since = entry.at("since"),
          .dropped = entry.at("dropped"),
          .limits = parse_limits(entry.value("limits", LimitValues())).values(),
          .hand_in = read_hand_in(entry),
          .guess = entry.value("guess", ""),
          .lacks_tool = entry.contains("lacks_tool")};
}

}  // namespace

std::string to_header_line(const Plan& plan) {
  json run = rules_json(plan);
  run["id"] = plan.id;
  run["revision"] = plan.revision;
  run["plugin_folders"] = plan.plugin_folders;
  run["sandbox_readable"] = plan.sandbox_readable;
  if (plan.logs_all) run["logs_all"] = true;
  if (!plan.classes.empty()) run["classes"] = plan.classes;
  if (!plan.not_entries.empty()) run["not_entries"] = plan.not_entries;
  for (const Entry& entry : plan.entries) {
    run["entries"].push_back({{"name", entry.name},
                              {"player", entry.player},
                              {"base", entry.base},
                              {"defaults", entry.defaults},
                              {"fingerprint", entry.fingerprint},
                              {"problem", entry.problem},
                              {"can_start", entry.can_start},
                              {"since", entry.since},
                              {"dropped", entry.dropped}});
    json& written = run["entries"].back();
    if (!entry.limits.empty()) written["limits"] = entry.limits;
    if (!entry.guess.empty()) written["guess"] = entry.guess;
    if (entry.lacks_tool) written["lacks_tool"] = true;
    if (const auto& hand_in = entry.hand_in) {
      written["hand_in"] = {{"student", hand_in->student},
                            {"late", hand_in->is_late},
                            {"digest", hand_in->digest},
                            {"problem", hand_in->problem}};
    }
  }
  return fmt::format(R"({{"format":"{}","version":{},"run":{}}})", kJournalFormat, kJournalVersion,
                     json_text(run));
}

Plan plan_from_header(const json& header) {
  if (header.at("format") != kJournalFormat) throw InputError("this is not a journal's header.");
  if (const int version = header.at("version"); version != kJournalVersion) {
    throw InputError(
        "the journal has version {}, and this host reads version {}. Use a newer amazons-host.",
        version, kJournalVersion);
  }
  const json& run = header.at("run");
  const TournamentFormat* const format = find_format(run.at("format").get<std::string>());
  if (format == nullptr) throw InputError("the run's format is unknown.");
  Plan plan{.id = run.at("id"),
            .revision = run.at("revision"),
            .format = format,
            .plugin_folders = run.at("plugin_folders"),
            .seed = run.at("seed"),
            .games = number(run, "games", 1, kMostGames),
            .rounds = number(run, "rounds", 0, kMostRounds),
            .board = record_from_json(run.at("board")).game,
            .random_plies = run.at("random_plies"),
            .limit_flags = run.at("limits"),
            .adjudicate = run.at("adjudicate"),
            .sandbox = run.at("sandbox"),
            .sandbox_readable = run.at("sandbox_readable"),
            .shards = number(run, "shards", 1, kMostShards),
            .has_contest_file = run.contains("has_contest_file"),
            .classes = run.value("classes", std::vector<fs::path>()),
            .not_entries = run.value("not_entries", std::vector<fs::path>())};
  for (const json& entry : run.at("entries")) plan.entries.push_back(read_entry(entry));
  if (plan.entries.size() < 2 || plan.entries.size() > kMostEntries) {
    throw InputError("the number of entries is out of range.");
  }
  read_marks(run, plan);
  read_rungs(run, plan);
  if (plan.format == &tuning_format()) plan.tuning = read_tuning(run.at("tuning"));
  for (const json& stage : run.value("earlier_stages", json::array())) {
    plan.earlier_stages.push_back(
        {number(stage, "entries", 2, plan.entries.size()), number(stage, "games", 1, plan.games)});
  }
  plan.logs_all = run.contains("logs_all");
  for (const json& game : run.at("openings")) plan.openings.push_back(record_from_json(game).game);
  if (const json& sprt = run.at("sprt"); !sprt.is_null()) plan.sprt = {sprt.at(0), sprt.at(1)};
  plan.limits();  // So that a bad limit is reported with its line.
  if (most_games_of(plan) > kMostGames) throw InputError("the run has too many games.");
  return plan;
}

std::string id_of(const Plan& plan) {
  Digest digest;
  digest.add(json_text(rules_json(plan)));
  for (const Entry& entry : plan.entries) digest.add(entry.name);
  return digest.text();
}

std::string as_stored(const std::string& text) { return parse_json(json_string(text)); }

}  // namespace amazons::host
