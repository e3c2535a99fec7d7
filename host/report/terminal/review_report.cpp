#include "report/terminal/review_report.hpp"

#include <fmt/format.h>

#include <amazons/fen.hpp>
#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "report/terminal/table.hpp"

namespace amazons::host {

namespace {

std::string for_white(std::optional<Score> score, Side side) {
  if (!score) return "";
  const int value = side == Side::white ? score->value : -score->value;
  if (score->proven) return value > 0 ? "White wins" : "Black wins";
  return signed_tenths(value);
}

}  // namespace

std::string review_as_text(const GameReview& review, const BySide<std::string>& names) {
  std::vector<Row> rows{{"", "Side", "Move", "Score", "Best", "Score", ""}};
  BySide<std::array<int, 3>> counts{};
  for (const ReviewedMove& move : review.moves()) {
    const bool differs = move.best && move.best != move.move;
    rows.push_back({std::to_string(rows.size()), to_string(move.side), to_string(move.move),
                    for_white(move.score, move.side), differs ? to_string(*move.best) : "",
                    differs ? for_white(move.best_score, move.side) : "",
                    std::string(move.judgement   ? name_of(*move.judgement)
                                : move.is_chosen ? ""
                                                 : "(opening)")});
    if (move.judgement) ++counts[move.side].at(static_cast<std::size_t>(*move.judgement));
  }
  std::vector<Row> totals{{"Side", "Player", "Inaccuracies", "Mistakes", "Blunders"}};
  for (const Side side : kSides) {
    totals.push_back({to_string(side), excerpt(names[side])});
    for (const int count : counts[side]) totals.back().push_back(std::to_string(count));
  }
  return "Scores are in squares, for White.\n\n" + format_table(rows, "><<><><") + '\n' +
         format_table(totals, "<<>");
}

std::string review_as_json(const GameReview& review) {
  std::vector<std::string> lines;
  for (const ReviewedMove& move : review.moves()) {
    lines.push_back(fmt::format(
        R"({{"side":"{}","move":"{}","score":{},"best":{},"best_score":{},"judgement":{}}})",
        to_string(move.side), to_string(move.move), json_score(move.score),
        move.best ? '"' + to_string(*move.best) + '"' : "null", json_score(move.best_score),
        move.judgement ? fmt::format("\"{}\"", name_of(*move.judgement)) : "null"));
  }
  return fmt::format("{{\"start\":\"{}\",\n\"moves\":[\n{}]}}\n", to_fen(review.game().start()),
                     join(lines, ",\n"));
}

}  // namespace amazons::host
