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
  return {{"format", plan.format->name},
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
}

std::size_t number(const json& object, const char* key, std::size_t least, std::size_t most) {
  const auto value = object.at(key).get<std::size_t>();
  if (value < least || value > most) throw InputError("\"{}\" is out of range.", key);
  return value;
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
          .limits = parse_limits(entry.value("limits", LimitValues())).values()};
}

}  // namespace

std::string to_header_line(const Plan& plan) {
  json run = rules_json(plan);
  run["id"] = plan.id;
  run["revision"] = plan.revision;
  run["plugin_folders"] = plan.plugin_folders;
  run["sandbox_readable"] = plan.sandbox_readable;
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
    if (!entry.limits.empty()) run["entries"].back()["limits"] = entry.limits;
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
            .shards = number(run, "shards", 1, kMostShards)};
  for (const json& entry : run.at("entries")) plan.entries.push_back(read_entry(entry));
  if (plan.entries.size() < 2 || plan.entries.size() > kMostEntries) {
    throw InputError("the number of entries is out of range.");
  }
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
