#include "league/terms.hpp"

#include "bots/store/store.hpp"
#include "core/base/json.hpp"
#include "core/journal/header.hpp"
#include "league/folders.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {
namespace {

// A header needs two entries, so these stand in for the members'.
constexpr std::size_t kStandIns = 2;

nlohmann::json stored_plan(Plan plan) {
  plan.entries.resize(plan.entries.size() + kStandIns);
  return parse_json(to_header_line(plan));
}

// The folder may have been moved since.
Plan restored_plan(const nlohmann::json& header, const fs::path& folder) {
  Plan plan = plan_from_header(header);
  plan.entries.resize(plan.entries.size() - kStandIns);
  plan.sandbox_secret = {folder};
  return plan;
}

// What the ratings rest on, if it has changed.
std::optional<std::string> changed_measure(const LeagueTerms& earlier, const LeagueTerms& now) {
  const Plan old = earlier.batch();
  const Plan plan = now.batch();
  if (old.board != plan.board) return "the board " + name_or_fen(old.board.position());
  if (old.random_plies != plan.random_plies)
    return fmt::format("openings of {}", count_of(old.random_plies, "move"));
  if (old.limits() != plan.limits()) return "the limits " + describe_limits(old.limit_flags);
  if (earlier.defaults != now.defaults) return "other [defaults]";
  return std::nullopt;
}

// A slip in the year would otherwise end the contest at once.
void require_sense_in_deadline(Database& database, const LeagueTerms& terms) {
  const auto last = database.value("SELECT max(uploaded) FROM versions");
  if (!terms.is_past_deadline() || (!last.is_null() && last <= terms.settings.deadline.value()))
    return;
  throw InputError("the deadline has passed, and lies before {}. Check its date.{}",
                   last.is_null() ? "anybody could upload" : "the last upload",
                   last.is_null() ? "" : " To end the league now, give the present time.");
}

}  // namespace

Plan LeagueTerms::batch() const {
  Plan plan = final;
  plan.format = &batch_format();
  plan.games = 2;
  if (plan.openings.empty()) return plan;

  plan.random_plies = 2;
  plan.openings.clear();
  return plan;
}

std::optional<LeagueTerms> read_terms(Database& database, const fs::path& folder) {
  const auto text = database.setting("terms");
  if (text.is_null()) return std::nullopt;
  const nlohmann::json stored = parse_json(text.get<std::string>());
  LeagueTerms terms{{stored.at("title"), std::nullopt, stored.at("uploads"), stored.at("public"),
                     stored.at("pseudonyms")},
                    stored.at("defaults"),
                    restored_plan(stored.at("final"), folder)};
  if (stored.contains("deadline")) terms.settings.deadline = stored["deadline"].get<std::int64_t>();
  if (stored.contains("rounds")) terms.rounds = stored["rounds"].get<std::size_t>();
  if (stored.contains("grading")) terms.grading = restored_plan(stored["grading"], folder);
  return terms;
}

void write_terms(Database& database, const fs::path& folder, const LeagueTerms& terms) {
  const auto earlier = read_terms(database, folder);
  if (const auto changed = earlier ? changed_measure(*earlier, terms) : std::nullopt;
      changed && !database.value("SELECT id FROM versions WHERE bot NOTNULL LIMIT 1").is_null()) {
    throw InputError(
        "the league's bots were tried and rated with {}. Put that back, or begin another league.",
        *changed);
  }
  const auto has_begun = [&](std::string_view run) { return holds_run(folder / run); };
  const auto id_of_grading = [](const LeagueTerms& some) {
    return some.grading ? id_of(*some.grading) : "";
  };
  if (earlier &&
      ((has_begun(kFinalFolder) &&
        (id_of(earlier->final) != id_of(terms.final) || earlier->rounds != terms.rounds)) ||
       (has_begun(kMarksFolder) && id_of_grading(*earlier) != id_of_grading(terms)) ||
       ((has_begun(kFinalFolder) || has_begun(kMarksFolder)) && !terms.is_past_deadline()))) {
    throw InputError(
        "the final has begun, so its deadline, format and marks cannot change. Put them back, or "
        "to play it anew, move final/ and marks/ out of {}.",
        shown(folder));
  }
  const LeagueSettings& settings = terms.settings;
  if (!earlier || earlier->settings.deadline != settings.deadline)
    require_sense_in_deadline(database, terms);
  nlohmann::json stored{{"title", settings.title},      {"uploads", settings.uploads},
                        {"public", settings.is_public}, {"pseudonyms", settings.has_pseudonyms},
                        {"defaults", terms.defaults},   {"final", stored_plan(terms.final)}};
  if (settings.deadline) stored["deadline"] = *settings.deadline;
  if (terms.rounds) stored["rounds"] = *terms.rounds;
  if (terms.grading) {
    for (const Entry& opponent : terms.grading->entries) keep_in_run(opponent.bot, folder);
    stored["grading"] = stored_plan(*terms.grading);
  }
  database.set("terms", json_text(stored));
}

}  // namespace amazons::host
