#include "report/html/page_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>
#include <numeric>

#include "bots/store/cache.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/tournament/grades.hpp"
#include "os/system.hpp"
#include "report/caveats.hpp"
#include "report/descriptions.hpp"
#include "report/terminal/tuning_report.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

constexpr std::size_t kForfeitsOnPage = 10;

// Only for what is drawn. A figure that is rounded twice could differ from the terminal's.
double shortened(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

json figures_for_page(const Standing& player) {
  json faults = json::object();
  for (const Reason fault : kFaults) faults[std::string(name_of(fault))] = player.losses_by(fault);
  return {{"rank", player.rank},      {"wins", player.wins},           {"losses", player.losses},
          {"elo", player.rating.elo}, {"error", player.rating.error},  {"rated", player.is_rated},
          {"scores", player.scores},  {"forfeits", player.forfeits()}, {"faults", faults},
          {"moves", player.moves},    {"timeMs", player.time_ms},      {"cpuMs", player.cpu_ms}};
}

json pairings_for_page(const Plan& plan, const Pairings& pairings, const Aliases& aliases) {
  json list = json::array();
  for (const Pairing& pairing : pairings) {
    const auto goes_on = plan.format->goes_on(plan.size(), pairing);
    list.push_back({{"round", pairing.round + 1},
                    {"first", aliases.number(pairing.first)},
                    {"second", pairing.second ? json(aliases.number(*pairing.second)) : json()},
                    {"wins", pairing.credited_wins()},
                    {"finished", pairing.finished()},
                    {"goesOn", goes_on ? json(aliases.number(*goes_on)) : json()}});
  }
  return list;
}

json format_for_page(const TournamentFormat& format) {
  // In the order of PairingsView.
  constexpr std::array kViews{"none", "crossTable", "opponents", "rounds", "bracket"};
  json columns = json::array();
  for (const ScoreColumn& column : format.score_columns) {
    columns.push_back({{"title", column.title}, {"abbreviation", column.abbreviation}});
  }
  return {{"view", kViews.at(static_cast<std::size_t>(format.view))},
          {"ranking", format.ranking},
          {"scoreColumns", columns}};
}

json grades_for_page(const Run& run, const Aliases& aliases) {
  const Plan& plan = run.plan();
  if (!plan.format->gives_marks) return {};
  const auto or_null = [](const std::optional<double>& points) {
    return points ? json(*points) : json();
  };
  json marks = json::array();
  for (const Mark& mark : plan.marks) {
    marks.push_back({{"name", mark.name},
                     {"opponent", mark.opponent},
                     {"wins", mark.wins},
                     {"points", mark.points}});
  }
  std::vector<Grade> grades = grades_of(run);
  std::ranges::sort(grades, {}, [&](const Grade& grade) { return aliases.number(grade.entry); });
  json rows = json::array();
  for (const Grade& grade : grades) {
    json results = json::array();
    for (const MarkResult& mark : grade.marks) {
      results.push_back(
          {{"wins", mark.wins}, {"games", mark.games}, {"points", or_null(mark.points)}});
    }
    rows.push_back({{"entry", aliases.number(grade.entry)},
                    {"points", or_null(grade.points)},
                    {"marks", results}});
  }
  return {{"games", plan.games},
          {"mostPoints", most_points_of(plan)},
          {"marks", marks},
          {"rows", rows}};
}

// Those who are level stand in their order of entry, which an anonymous page must not show.
Standings under_aliases(Standings standings, const Plan& plan, const Aliases& aliases) {
  if (plan.format->is_contest) standings.head_to_head.reset();
  std::vector<std::size_t> order(standings.players.size());
  std::iota(order.begin(), order.end(), 0);
  if (!standings.head_to_head) {
    std::ranges::sort(order, {}, [&](std::size_t i) {
      return std::pair(standings.players[i].rank, aliases.number(standings.players[i].entry));
    });
  }
  Standings shown = standings;
  for (std::size_t i = 0; i < order.size(); ++i) {
    shown.players[i] = standings.players[order[i]];
    shown.players[i].name = aliases.name(shown.players[i].entry);
    for (std::size_t j = 0; j < order.size(); ++j)
      shown.wins[i][j] = standings.wins[order[i]][order[j]];
  }
  for (Pairing& pairing : shown.pairings) {
    if (plan.format->view != PairingsView::rounds || !pairing.second ||
        aliases.number(pairing.first) < aliases.number(*pairing.second))
      continue;
    std::swap(pairing.first, *pairing.second);
    std::swap(pairing.wins[0], pairing.wins[1]);
  }
  if (plan.format->view == PairingsView::rounds) {
    std::ranges::sort(shown.pairings, {}, [&](const Pairing& pairing) {
      return std::pair(pairing.round, aliases.number(pairing.first));
    });
  }
  return shown;
}

// They go by the students' names. An entry's versions are in its own row.
Words caveats_for_page(const Run& run, Standings standings, const Aliases& aliases) {
  for (Standing& player : standings.players) {
    if (!aliases.hide_names()) player.name = name_with_student(run.plan().entries[player.entry]);
  }
  return caveats_of(run, standings, false);
}

json match_for_page(const HeadToHead& match) {
  return {{"elo", match.difference.elo}, {"error", match.difference.error}, {"pairs", match.pairs}};
}

json tuning_for_page(const Run& run, const std::string& test) {
  constexpr std::size_t kMostSteps = 300;
  const Spsa& spsa = run.spsa().value();
  const std::size_t steps = std::clamp<std::size_t>(spsa.pairs_known(), 1, kMostSteps);
  json options = json::array();
  for (const std::int64_t value : spsa.result()) {
    const auto& [name, low, high, start] = run.plan().tuning.value().options[options.size()];
    std::vector<double> course;
    for (std::size_t step = 0; step <= steps; ++step)
      course.push_back(shortened(spsa.value(options.size(), spsa.pairs_known() * step / steps)));
    options.push_back({{"name", name},
                       {"low", low},
                       {"high", high},
                       {"start", start},
                       {"value", value},
                       {"course", course}});
  }
  return {{"options", options}, {"settings", tuned_settings(run)}, {"test", test}};
}

json sprt_for_page(SprtBounds bounds, const SprtState& state) {
  json verdict;
  if (state.verdict) verdict = state.verdict == Verdict::h1 ? "H1" : "H0";
  return {{"elo0", bounds.elo0},
          {"elo1", bounds.elo1},
          {"llr", state.llr},
          {"bound", kDecisiveLlr},
          {"verdict", verdict},
          {"model", describe_sprt_model(bounds)},
          {"reason", state.out_of_new_games ? json(kOutOfNewGames) : json()}};
}

}  // namespace

PageData::PageData(const Run& run, bool is_published, const std::string& anonymity_key)
    : run_(run),
      aliases_(run, anonymity_key),
      is_published_(is_published),
      paths_(run.folder()),
      games_(run),
      forfeits_(forfeits_of(run, kForfeitsOnPage)) {
  for (const Entry& entry : run.plan().entries) {
    paths_.add(entry.base);
    paths_.add(entry.bot.origin.parent_path());
  }
  // Its problem says it all.
  for (std::size_t i = 0; i < forfeits_.size(); ++i) {
    if (!run.plan().entries[i].can_start) forfeits_[i].clear();
  }
}

// A bot's or a compiler's words may hold anything: a student's name, or lines of the source.
Failure PageData::shown_failure(const Failure& failure, std::size_t entry) const {
  if (failure.empty()) return {};
  if (aliases_.hide_names() || (is_published_ && run_.plan().entries[entry].hand_in))
    return {"The details are left out of this page. They are in its author's feedback."};
  return {paths_.hidden_in(failure.cause), paths_.hidden_in(failure.errors)};
}

std::string PageData::player(const Standing& standing,
                             const std::vector<std::uint32_t>& wins) const {
  const Entry& entry = run_.plan().entries[standing.entry];
  const HandIn hand_in = aliases_.hide_names() ? HandIn() : entry.hand_in.value_or(HandIn());
  json player = figures_for_page(standing);
  player["entry"] = aliases_.number(standing.entry);
  player["name"] = standing.name;
  player["student"] = hand_in.student == entry.name ? "" : hand_in.student;
  player["versions"] = aliases_.hide_names() ? "" : other_versions_of(entry);
  player["byMachine"] = entry.is_failed_by_machine();
  player["late"] = hand_in.is_late;
  const Failure problem = shown_failure(entry.problem, standing.entry);
  player["problem"] = problem.cause;
  player["stderr"] = problem.errors;
  player["canStart"] = entry.can_start;
  player["winsAgainst"] =
      run_.plan().format->view == PairingsView::cross_table ? json(wins) : json::array();
  player["firstForfeits"] = json::array();
  for (const ForfeitedGame& game : forfeits_[standing.entry]) {
    const Failure detail = shown_failure(game.detail, standing.entry);
    player["firstForfeits"].push_back(
        {{"id", aliases_.id(game.id)},
         {"opponent", aliases_.name(run_.results().find(game.id)->winning_entry())},
         {"side", to_string(game.side)},
         {"move", game.move},
         {"reason", name_of(game.reason)},
         {"detail", detail.cause},
         {"stderr", detail.errors}});
  }
  return json_text(player);
}

std::string PageData::summary(const Standings& named) const {
  const Plan& plan = run_.plan();
  const bool is_anonymous = aliases_.hide_names();
  const auto renamed =
      is_anonymous ? std::optional(under_aliases(named, plan, aliases_)) : std::nullopt;
  const Standings& standings = renamed ? *renamed : named;
  std::vector<std::string> players;  // As a tree, a cross table would take 16 bytes a cell.
  for (const Standing& standing : standings.players)
    players.push_back(player(standing, standings.wins[players.size()]));
  std::size_t white_wins = 0;
  run_.results().for_each([&](std::size_t, const Result& result) {
    white_wins += result.winner == Side::white ? 1 : 0;
  });
  const bool open_ended = plan.sprt && !run_.sprt().has_ended() && plan.games == kMostGames;
  json left;
  if (!open_ended) left = run_.sprt().has_ended() ? 0 : run_.games_left();
  const json summary{
      {"name", is_anonymous ? "Results" : run_.folder().filename().string()},
      {"description", is_anonymous && !plan.format->is_contest
                          ? std::string(plan.format->title) + describe_terms(plan)
                          : describe_plan(plan)},
      {"format", format_for_page(*plan.format)},
      {"rounds", plan.format->round_count(plan.size())},
      {"played", run_.results().count()},
      {"left", left},
      {"caveats", caveats_for_page(run_, standings, aliases_)},
      {"whiteWins", white_wins},
      {"pairings", pairings_for_page(plan, standings.pairings, aliases_)},
      {"grades", grades_for_page(run_, aliases_)},
      {"match", standings.head_to_head ? match_for_page(*standings.head_to_head) : json()},
      {"ratedEntry", standings.on_ladder ? json(aliases_.number(plan.rungs.size())) : json()},
      {"tuning",
       plan.tuning
           ? tuning_for_page(run_, shown_failure({"amazons-host " + test_of_tuning(run_)}, 0).cause)
           : json()},
      {"sprt", plan.sprt ? sprt_for_page(*plan.sprt, run_.sprt()) : json()}};
  return fmt::format(R"({{"players":[{}],{})", join(players, ","), json_text(summary).substr(1));
}

std::string PageData::game(const Result& result) { return game(result, games_.record(result)); }

std::string PageData::game(const Result& result, GameRecord record) const {
  Failure& detail = record.outcome.value().detail;
  // The page has the problem of an entry that cannot start once, not with each of its games.
  const bool started = run_.plan().entries[result.losing_entry()].can_start;
  detail = started ? shown_failure(detail, result.losing_entry()) : Failure();
  record.id = aliases_.id(record.id);
  for (const Side side : kSides) record.names[side] = aliases_.name(result.entries[side]);
  if (aliases_.hide_names()) record.revision = 0;  // It would tell who handed in late.
  return to_json_line(record);
}

std::vector<std::size_t> PageData::listed_forfeits() const {
  std::vector<std::size_t> ids;
  for (const auto& own : forfeits_) {
    for (const ForfeitedGame& game : own) ids.push_back(game.id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace amazons::host
