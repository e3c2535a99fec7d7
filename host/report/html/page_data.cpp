#include "report/html/page_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "report/caveats.hpp"
#include "report/terminal/text_report.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

constexpr std::size_t kForfeitsOnPage = 10;

// Fine enough that the page, rounding again, agrees with the terminal.
double shortened(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

json figures_for_page(const Standing& player) {
  json faults = json::object();
  for (const Reason fault : kFaults) faults[std::string(name_of(fault))] = player.losses_by(fault);
  return {{"entry", player.entry},
          {"name", player.name},
          {"rank", player.rank},
          {"wins", player.wins},
          {"losses", player.losses},
          {"elo", shortened(player.rating.elo)},
          {"error", shortened(player.rating.error)},
          {"rated", player.is_rated},
          {"scores", player.scores},
          {"forfeits", player.forfeits()},
          {"faults", faults},
          {"moves", player.moves},
          {"timeMs", player.time_ms},
          {"cpuMs", player.cpu_ms}};
}

json pairings_for_page(const Plan& plan, const Pairings& pairings) {
  json list = json::array();
  for (const Pairing& pairing : pairings) {
    const auto goes_on = plan.format->goes_on(plan.size(), pairing);
    list.push_back({{"round", pairing.round + 1},
                    {"first", pairing.first},
                    {"second", pairing.second ? json(*pairing.second) : json()},
                    {"wins", pairing.credited_wins()},
                    {"finished", pairing.finished()},
                    {"goesOn", goes_on ? json(*goes_on) : json()}});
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

json match_for_page(const HeadToHead& match) {
  return {{"elo", shortened(match.difference.elo)},
          {"error", shortened(match.difference.error)},
          {"pairs", match.pairs}};
}

json sprt_for_page(SprtBounds bounds, const SprtState& state) {
  json verdict;
  if (state.verdict) verdict = state.verdict == Verdict::h1 ? "H1" : "H0";
  return {{"elo0", bounds.elo0},
          {"elo1", bounds.elo1},
          {"llr", shortened(state.llr)},
          {"bound", kDecisiveLlr},
          {"verdict", verdict},
          {"model", describe_sprt_model(bounds)},
          {"reason", state.out_of_new_games ? json(kOutOfNewGames) : json()}};
}

}  // namespace

PageData::PageData(const Run& run)
    : run_(run), paths_(run), games_(run), forfeits_(forfeits_of(run, kForfeitsOnPage)) {
  // Its problem says it all.
  for (std::size_t i = 0; i < forfeits_.size(); ++i) {
    if (!run.plan().entries[i].can_start) forfeits_[i].clear();
  }
}

std::string PageData::summary(const Standings& standings) const {
  const Plan& plan = run_.plan();
  std::vector<std::string> players;  // As a tree, a cross table would take 16 bytes a cell.
  for (const Standing& standing : standings.players) {
    const Entry& entry = plan.entries[standing.entry];
    json player = figures_for_page(standing);
    player["problem"] = printable(paths_.hide_in(entry.problem));
    player["canStart"] = entry.can_start;
    player["winsAgainst"] = plan.format->view == PairingsView::cross_table
                                ? json(standings.wins[players.size()])
                                : json::array();
    player["firstForfeits"] = json::array();
    for (const ForfeitedGame& game : forfeits_[standing.entry]) {
      player["firstForfeits"].push_back({{"id", game.id},
                                         {"opponent", game.opponent},
                                         {"side", to_string(game.side)},
                                         {"move", game.move},
                                         {"reason", name_of(game.reason)},
                                         {"detail", printable(paths_.hide_in(game.detail))}});
    }
    players.push_back(json_text(player));
  }
  std::size_t white_wins = 0;
  run_.results().for_each([&](std::size_t, const Result& result) {
    white_wins += result.winner == Side::white ? 1 : 0;
  });
  const bool open_ended = plan.sprt && !run_.sprt().has_ended() && plan.games == kMostGames;
  json left;
  if (!open_ended) left = run_.sprt().has_ended() ? 0 : run_.games_left();
  const json summary{
      {"name", run_.folder().filename().string()},
      {"description", describe_plan(plan)},
      {"format", format_for_page(*plan.format)},
      {"rounds", plan.format->round_count(plan.size())},
      {"played", run_.results().count()},
      {"left", left},
      {"caveats", caveats_of(run_, standings)},
      {"whiteWins", white_wins},
      {"pairings", pairings_for_page(plan, standings.pairings)},
      {"match", standings.head_to_head ? match_for_page(*standings.head_to_head) : json()},
      {"sprt", plan.sprt ? sprt_for_page(*plan.sprt, run_.sprt()) : json()}};
  return fmt::format(R"({{"players":[{}],{})", join(players, ","), json_text(summary).substr(1));
}

std::string PageData::game(const Result& result) {
  GameRecord record = games_.record(result);
  std::string& detail = record.outcome.value().detail;
  // The page has the problem of an entry that cannot start once, not with each of its games.
  const bool started = run_.plan().entries[result.losing_entry()].can_start;
  detail = started ? printable(paths_.hide_in(detail)) : "";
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
