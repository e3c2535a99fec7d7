#include "report/terminal/weak_spots_report.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/base/words.hpp"
#include "core/game/game_json.hpp"
#include "report/terminal/table.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kWorstMovesShown = 10;
constexpr std::array kPhases{Phase::opening, Phase::middle, Phase::ending, Phase::filling};

std::string_view phase_name(Phase phase) { return kPhaseNames.at(static_cast<std::size_t>(phase)); }

std::string own_score(Score score) {
  if (score.proven) return score.value > 0 ? "won" : "lost";
  return signed_tenths(score.value);
}

std::string phase_table(const WeakSpots& spots) {
  std::vector<Row> rows{{"Phase", "Moves", "Squares given away a move", "+/-", "Mistakes", ""}};
  for (const Phase phase : kPhases) {
    const PhaseTotals& totals = spots.totals(phase);
    rows.push_back({std::string(phase_name(phase)), std::to_string(totals.moves),
                    fmt::format("{:.2f}", totals.mean()), fmt::format("{:.2f}", totals.error()),
                    std::to_string(totals.mistakes), spots.is_weak(phase) ? "weak spot" : ""});
  }
  return format_table(rows, "<>>>><");
}

std::string describe_move(const BadMove& bad) {
  return fmt::format("game {}, move {}: {} ({}). Better was {} ({}).\n  {}\n", bad.game, bad.number,
                     to_string(bad.move.move), own_score(bad.move.score.value()),
                     to_string(bad.move.best.value()), own_score(bad.move.best_score.value()),
                     to_fen(bad.before));
}

std::string moves_json(const std::vector<BadMove>& moves) {
  Words lines;
  for (const BadMove& bad : moves) {
    lines.push_back(fmt::format(
        R"({{"game":{},"number":{},"fen":"{}","move":"{}","score":{},"best":"{}","best_score":{}}})",
        bad.game, bad.number, to_fen(bad.before), to_string(bad.move.move),
        json_score(bad.move.score), to_string(bad.move.best.value()),
        json_score(bad.move.best_score)));
  }
  return fmt::format("[\n{}]", join(lines, ",\n"));
}

}  // namespace

std::string weak_spots_as_text(const WeakSpots& spots, const std::string& player) {
  std::string text =
      fmt::format("{} lost {} of {}, {} by forfeit.\n\n{}\n", excerpt(player), spots.losses(),
                  count_of(spots.games(), "game"), spots.forfeits(), phase_table(spots));
  Words thrown;
  for (const BadMove& bad : spots.wins_thrown_away()) {
    if (thrown.size() < kWorstMovesShown)
      thrown.push_back(fmt::format("game {} at move {}", bad.game, bad.number));
  }
  text += fmt::format("Squares wasted in filling: {:.0f}\nWon games thrown away: {}{}\n",
                      spots.totals(Phase::filling).squares, spots.wins_thrown_away().size(),
                      thrown.empty() ? "" : ", such as " + join(thrown, ", "));
  const std::vector<BadMove> worst = spots.worst_moves(kWorstMovesShown);
  if (!worst.empty())
    text +=
        "\nIts worst moves, with scores for its own side. Paste a position onto the board of "
        "'amazons-host serve'.\n\n";
  for (const BadMove& bad : worst) text += describe_move(bad);
  return text;
}

std::string weak_spots_as_json(const WeakSpots& spots, const std::string& player) {
  Words phases;
  for (const Phase phase : kPhases) {
    const PhaseTotals& totals = spots.totals(phase);
    phases.push_back(fmt::format(
        R"("{}":{{"moves":{},"squares_per_move":{:.3f},"error":{:.3f},"mistakes":{},"weak":{}}})",
        phase_name(phase), totals.moves, totals.mean(), totals.error(), totals.mistakes,
        spots.is_weak(phase)));
  }
  return fmt::format(
      "{{\"player\":{},\"games\":{},\"losses\":{},\"forfeits\":{},\"squares_wasted\":{:.0f},"
      "\n\"phases\":{{\n{}}},\n\"wins_thrown_away\":{},\n\"worst_moves\":{}}}\n",
      json_string(player), spots.games(), spots.losses(), spots.forfeits(),
      spots.totals(Phase::filling).squares, join(phases, ",\n"),
      moves_json(spots.wins_thrown_away()), moves_json(spots.worst_moves(kWorstMovesShown)));
}

}  // namespace amazons::host
