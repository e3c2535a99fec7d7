#include "core/journal/header.hpp"

#include <nlohmann/json.hpp>

#include "core/base/digest.hpp"
#include "core/game/game_json.hpp"
#include "core/journal/upgrade.hpp"
#include "core/tournament/schedule.hpp"

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& written, const std::optional<Value>& value) {
    written = value ? json(*value) : json();
  }
  static void from_json(const json& written, std::optional<Value>& value) {
    if (!written.is_null()) value = written.get<Value>();
  }
};

namespace amazons::host {

using nlohmann::json;

void to_json(json& written, const Game& game) {
  written = {{"start", to_fen(game.start())}, {"moves", json::array()}};
  for (const Move move : game.moves()) written["moves"].push_back(to_string(move));
}
void from_json(const json& written, Game& game) { game = record_from_json(written).game(); }

void to_json(json& written, const SprtBounds& bounds) { written = {bounds.elo0, bounds.elo1}; }
void from_json(const json& written, SprtBounds& bounds) { bounds = {written.at(0), written.at(1)}; }

// Journals hold these names, so to change one takes a new version and an upgrade.
NLOHMANN_JSON_SERIALIZE_ENUM(Culprit, {{Culprit::bot, "bot"}, {Culprit::machine, "machine"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Failure, cause, errors, culprit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Key, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(BotSource, name, origin, command, kind, bot_file,
                                                defaults, encoding, keys, commit, bundled, digest,
                                                folder, paths, in_place, executables, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HandIn, id, student, is_late, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Entry, name, player, base, defaults_file, bot,
                                                hand_in, dropped, is_tried, can_start, problem,
                                                limits, guess, warnings, version, turns,
                                                other_versions, wins, losses, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, name, opponent, wins, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stage, entries, games)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TunedOption, name, low, high, start)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tuning, lag, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Plan, id, revision, entries, plugin_folders, seed,
                                                games, rounds, board, random_plies, openings,
                                                limit_flags, sprt, adjudicate, sandbox,
                                                sandbox_readable, shards, has_contest_file, classes,
                                                not_entries, encoding, marks, rungs, tuning,
                                                earlier_stages, logs_all, confines_late_work,
                                                listed, sandbox_secret, is_of_league)

namespace {

// A file's name may be any bytes, and JSON holds only UTF-8. So other text goes as {"bytes": […]}.
// This turns each such form into the other.
void swap_bytes_and_text(json& value, int depth = 0) {
  constexpr int kDeepestHeader = 12;
  if (depth > kDeepestHeader) throw InputError("the header is nested too deeply.");
  if (const auto* const text = value.get_ptr<std::string*>(); text != nullptr && !is_utf8(*text)) {
    value = {{"bytes", std::vector<std::uint8_t>(text->begin(), text->end())}};
  } else if (value.contains("bytes")) {
    const auto bytes = value["bytes"].get<std::vector<std::uint8_t>>();
    value = std::string(bytes.begin(), bytes.end());
  } else if (value.is_structured()) {
    for (json& part : value) swap_bytes_and_text(part, depth + 1);
  }
}

void require_in_range(bool is_sound, std::string_view what) {
  if (!is_sound) throw InputError("the run's {} are out of range.", what);
}

bool is_sound(const Entry& entry) {
  parse_limits(entry.limits);
  const auto is_in_digest = [](unsigned char c) { return std::isxdigit(c) != 0; };
  return !entry.turns.empty() && std::ranges::is_sorted(entry.turns) &&
         std::ranges::all_of(entry.bot.digest, is_in_digest) &&
         std::ranges::all_of(entry.other_versions, is_sound);
}

void require_sound(const Plan& plan) {
  constexpr double kFarthestRung = 20'000;
  const std::size_t entries = plan.entries.size();
  require_in_range(
      entries >= 2 && entries <= kMostEntries && std::ranges::all_of(plan.entries, is_sound),
      "entries");
  require_in_range(plan.shards >= 1 && plan.shards <= kMostShards, "shards");
  require_in_range(plan.format->gives_marks != plan.marks.empty() && plan.opponents < entries,
                   "marks");
  const auto is_near = [](double rung) { return std::abs(rung) <= kFarthestRung; };
  require_in_range(plan.rungs.size() == (plan.format == &rating_format() ? entries - 1 : 0) &&
                       std::ranges::all_of(plan.rungs, is_near),
                   "rungs");
  const auto is_pairing = [&](const auto& pair) {
    return pair.first != pair.second && std::max(pair.first, pair.second) < entries;
  };
  require_in_range(std::ranges::all_of(plan.listed, is_pairing), "pairings");
  const Tuning tuning = plan.tuning.value_or(Tuning());
  require_in_range((plan.format == &tuning_format()) == plan.tuning.has_value() &&
                       tuning.options.empty() != plan.tuning.has_value() &&
                       tuning.lag <= kMostGames &&
                       std::ranges::all_of(tuning.options, &TunedOption::is_sound),
                   "tuned options");
  const auto fits = [&](const Stage& stage) {
    return stage.entries >= 2 && stage.entries <= entries && stage.games >= 1 &&
           stage.games <= plan.games;
  };
  require_in_range(plan.games >= 1 && plan.games <= kMostGames && plan.rounds <= kMostRounds &&
                       std::ranges::all_of(plan.earlier_stages, fits) &&
                       most_games_of(plan) <= kMostGames,
                   "games");
  plan.limits();  // So that a bad limit is reported with its line.
}

}  // namespace

std::string to_header_line(const Plan& plan) {
  json run = plan;
  run["format"] = plan.format->name;
  swap_bytes_and_text(run);
  return fmt::format(R"({{"format":"{}","version":{},"run":{}}})", kJournalFormat, kJournalVersion,
                     json_text(run));
}

Plan plan_from_header(json header) {
  if (header.at("format") != kJournalFormat) throw InputError("this is not a journal's header.");
  const int version = header.at("version");
  if (version < 1 || version > kJournalVersion) {
    throw InputError(
        "the journal has version {}, and this host reads up to {}. Use a newer amazons-host.",
        version, kJournalVersion);
  }
  json& run = header.at("run");
  swap_bytes_and_text(run);
  if (version == 1) upgrade_from_version_1(run);
  Plan plan = run;
  plan.format = find_format(run.at("format").get<std::string>());
  if (plan.format == nullptr) throw InputError("the run's format is unknown.");
  plan.opponents = plan.rungs.size();
  for (const Mark& mark : plan.marks)
    plan.opponents = std::max(plan.opponents, std::min(mark.opponent, kMostEntries) + 1);
  require_sound(plan);
  return plan;
}

std::string to_json_line(const Entry& entry) {
  json written = entry;
  swap_bytes_and_text(written);
  return json_text(written);
}

Entry entry_from_json(json written) {
  swap_bytes_and_text(written);
  return written;
}

std::string id_of(Plan plan) {
  for (Entry& entry : plan.entries) entry = {.name = entry.name};
  plan.id.clear();
  plan.logs_all = false;
  plan.plugin_folders = plan.sandbox_readable = plan.sandbox_secret = plan.classes =
      plan.not_entries = {};
  Digest digest;
  digest.add(to_header_line(plan));
  return digest.text();
}

std::string as_stored(const std::string& text) { return parse_json(json_string(text)); }

}  // namespace amazons::host
