#include "report/terminal/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "report/caveats.hpp"
#include "report/descriptions.hpp"
#include "report/forfeits.hpp"
#include "report/terminal/table.hpp"
#include "report/terminal/tuning_report.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kWidestCrossTable = 64;
constexpr std::size_t kWidestSparseTable = 16;  // For a format in which most never meet.

std::string standings_table(const TournamentFormat& format, const Standings& standings) {
  std::vector<Row> rows{{"Rank", "Player"}};
  for (const ScoreColumn& column : format.score_columns) rows[0].emplace_back(column.title);
  rows[0].insert(rows[0].end(),
                 {"Wins", "Losses", "Score", "Elo", "+/-", "Forfeits", "ms/move", "CPU/move"});
  std::vector<Standing> by_rank = standings.players;  // Two players are in their order of entry.
  std::ranges::stable_sort(by_rank, {}, &Standing::rank);
  for (const Standing& player : by_rank) {
    Row row{std::to_string(player.rank), player.name};
    for (std::size_t i = 0; i < format.score_columns.size(); ++i) {
      row.push_back(std::to_string(player.scores[i]));
    }
    row.insert(row.end(), {std::to_string(player.wins), std::to_string(player.losses),
                           fmt::format("{:.1f}%", player.score_percent()),
                           player.is_rated ? signed_elo(player.rating.elo) : "-",
                           player.is_rated ? fmt::format("{:.0f}", player.rating.error) : "-",
                           std::to_string(player.forfeits()),
                           fmt::format("{:.0f}", player.per_move(player.time_ms)),
                           fmt::format("{:.0f}", player.per_move(player.cpu_ms))});
    rows.push_back(std::move(row));
  }
  return format_table(rows, "><>");
}

std::string difference_lines(const Standings& standings, const HeadToHead& match) {
  return fmt::format(
      "\nElo difference, {0} minus {1}: {2} +/- {3:.0f} (95%)\n"
      "Pairs of {0}: {4} lost, {5} split, {6} won\n",
      excerpt(standings.players[0].name), excerpt(standings.players[1].name),
      signed_elo(match.difference.elo), match.difference.error, match.pairs[0], match.pairs[1],
      match.pairs[2]);
}

std::string sprt_lines(SprtBounds bounds, const SprtState& state) {
  std::string verdict = "undecided";
  if (state.out_of_new_games) verdict += fmt::format(", since {}.", kOutOfNewGames);
  if (state.verdict) {
    const bool h1 = state.verdict == Verdict::h1;
    verdict = fmt::format("{} accepted: {:g} Elo fits better than {:g}", h1 ? "H1" : "H0",
                          h1 ? bounds.elo1 : bounds.elo0, h1 ? bounds.elo0 : bounds.elo1);
  }
  return fmt::format("{}\nLLR {:.2f}: {}\n", describe_sprt_model(bounds), state.llr, verdict);
}

std::string bracket(const Plan& plan, const Pairings& pairings) {
  std::vector<Row> rows{{"Round", "Players", "", "Games", "Goes on"}};
  for (const Pairing& pairing : pairings) {
    const auto winner = plan.format->goes_on(plan.size(), pairing);
    const auto wins = pairing.credited_wins();
    const bool by_tie_break = winner && pairing.second && wins[0] == wins[1];
    rows.push_back(
        {std::to_string(pairing.round + 1), plan.entries[pairing.first].name,
         pairing.second ? plan.entries[*pairing.second].name : "(bye)",
         pairing.second ? fmt::format("{}-{}", wins[0], wins[1]) : "",
         winner ? plan.entries[*winner].name + (by_tie_break ? " (tie-break)" : "") : ""});
  }
  return format_table(rows, "><");
}

std::string forfeit_lines(const Run& run, const Standings& standings) {
  const auto forfeits = forfeits_of(run, 1);
  std::string text;
  for (const Standing& player : standings.players) {
    if (player.forfeits() == 0) continue;
    const ForfeitedGame& first = forfeits[player.entry].front();
    text += fmt::format("\n{} forfeited {} ({}). The first was {}\n{}\n",
                        excerpt(name_with_student(run.plan().entries[player.entry])),
                        count_of(player.forfeits(), "game"), count_forfeits(player),
                        first.heading(), indented(printable(first.detail.text()), 2));
  }
  return text;
}

// With a header row. Row i has the wins of the i-th player against each other one.
std::vector<Row> cross_table(const Standings& standings) {
  const WinTable& wins = standings.wins;
  std::vector<Row> rows{{"", "Wins against"}};
  for (std::size_t i = 0; i < wins.size(); ++i) {
    rows[0].push_back(std::to_string(i + 1));
    Row row{std::to_string(i + 1), standings.players[i].name};
    for (std::size_t j = 0; j < wins.size(); ++j) {
      row.push_back(wins[i][j] + wins[j][i] == 0 ? "." : std::to_string(wins[i][j]));
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

std::string text_report(const Run& run, const Standings& standings) {
  const Plan& plan = run.plan();
  std::string text = describe_progress(run);
  if (plan.tuning) {
    if (const auto copies = caveat_on_copies(run, standings)) text += "\n\n" + *copies;
    if (const auto forfeits = caveat_on_forfeits(run)) text += "\n\n" + *forfeits;
    return text + "\n\n" + tuning_report(run) + forfeit_lines(run, standings);
  }
  text += "\n\n" + standings_table(*plan.format, standings);
  if (standings.head_to_head && std::ranges::all_of(standings.players, &Standing::is_rated))
    text += difference_lines(standings, *standings.head_to_head);
  if (const auto& rating = standings.on_ladder) {
    text += fmt::format("\nRating of {}: {:.0f} +/- {:.0f} (95%), where greedy is 1000\n",
                        excerpt(plan.entries.back().name), rating->elo, rating->error);
  }
  if (plan.sprt) text += sprt_lines(*plan.sprt, run.sprt());
  if (const auto caveats = caveats_of(run, standings); !caveats.empty()) {
    text += fmt::format("\n{}\n", join(caveats, "\n"));
  }
  if (plan.format->view == PairingsView::bracket) {
    text += "\n" + bracket(plan, standings.pairings);
  } else if (!standings.head_to_head && !standings.on_ladder &&
             standings.players.size() <= (plan.format->view == PairingsView::cross_table
                                              ? kWidestCrossTable
                                              : kWidestSparseTable)) {
    text += "\n" + format_table(cross_table(standings), "><>");
  }
  return text + forfeit_lines(run, standings);
}

}  // namespace amazons::host
