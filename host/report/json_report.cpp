#include "report/json_report.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "report/caveats.hpp"
#include "report/grades/grade_tables.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

namespace {

double rounded(double value) { return std::round(value * 10'000) / 10'000 + 0.0; }

std::string player_json(const Plan& plan, const Standing& player) {
  std::string text = fmt::format(
      R"({{"name":{},"rank":{},"wins":{},"losses":{},"elo":{},"elo_error":{},"forfeits":{},)"
      R"("moves":{},"time_ms":{},"cpu_ms":{})",
      json_string(player.name), player.rank, player.wins, player.losses, rounded(player.rating.elo),
      rounded(player.rating.error), player.forfeits(), player.moves, player.time_ms, player.cpu_ms);
  const auto columns = plan.format->score_columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    text += fmt::format(R"(,"{}":{})", columns[i].key, player.scores[i]);
  }
  const Entry& entry = plan.entries[player.entry];
  if (!entry.problem.empty()) text += R"(,"problem":)" + json_string(entry.problem.text());
  if (entry.bot.in_place) text += R"(,"in_place":true)";
  if (!entry.other_versions.empty()) text += versions_json(entry);
  std::vector<std::string> limits;
  for (const auto& [key, value] : entry.limits) {
    limits.push_back(fmt::format(R"("{}":{})", key, key == "tc" ? json_string(value) : value));
  }
  if (!limits.empty()) text += fmt::format(R"(,"limits":{{{}}})", join(limits, ","));
  return text + '}';
}

std::string options_json(const Run& run) {
  std::vector<std::string> members;
  for (const std::int64_t value : run.spsa().value().result()) {
    members.push_back(fmt::format(
        "{}:{}", json_string(run.plan().tuning.value().options[members.size()].name), value));
  }
  return fmt::format("{{{}}}", join(members, ","));
}

std::string sprt_json(const SprtState& sprt) {
  const char* verdict = "null";
  if (sprt.verdict) verdict = sprt.verdict == Verdict::h1 ? R"("H1")" : R"("H0")";
  return fmt::format(R"({{"llr":{},"verdict":{}{}}})", rounded(sprt.llr), verdict,
                     sprt.out_of_new_games ? R"(,"reason":)" + json_string(kOutOfNewGames) : "");
}

}  // namespace

void write_json_report(const Run& run, const Standings& standings,
                       const std::function<void(std::string_view)>& write) {
  std::vector<std::string> players;
  for (const Standing& player : standings.players)
    players.push_back(player_json(run.plan(), player));
  std::string text = fmt::format("{{\"seed\":{},\"distinct_games\":{},\n\"players\":[\n{}],\n",
                                 run.plan().seed, standings.distinct_games, join(players, ",\n"));
  if (const auto& match = standings.head_to_head) {
    text += fmt::format("\"match\":{{\"elo_diff\":{},\"elo_error\":{},\"pairs\":[{},{},{}]}},\n",
                        rounded(match->difference.elo), rounded(match->difference.error),
                        match->pairs[0], match->pairs[1], match->pairs[2]);
  }
  if (const auto& rating = standings.on_ladder) {
    text += fmt::format("\"rating\":{},\"error\":{},\n", std::llround(rating->elo),
                        std::llround(rating->error));
  }
  if (run.spsa()) text += fmt::format("\"options\":{},\n", options_json(run));
  if (run.plan().sprt) text += fmt::format("\"sprt\":{},\n", sprt_json(run.sprt()));
  if (run.plan().format->gives_marks) text += fmt::format("\"grades\":{},\n", grades_json(run));
  text += "\"games\":[";
  GameFetcher games(run);
  std::string_view separator = "\n";
  run.results().for_each([&](std::size_t, const Result& result) {
    text.append(std::exchange(separator, ",\n")).append(games.line(result));
    if (text.size() < 64 * kKiB) return;
    write(text);
    text.clear();
  });
  write(text + "]}\n");
}

}  // namespace amazons::host
