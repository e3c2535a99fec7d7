#include "server/analysis/analysis_json.hpp"

#include <amazons/notation.hpp>

#include "server/json_parts.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

// For White.
json describe_evaluation(const std::optional<Score>& score, Side reporter) {
  if (!score) return {{"score", ""}, {"chances", nullptr}};
  return {{"score", describe_score(*score, reporter)},
          {"chances", winning_chances(reporter == Side::white ? *score : reversed(*score))}};
}

}  // namespace

std::string analysis_json(const Position& position, const PositionAnalysis::Report& report) {
  json lines = json::array();
  for (const Info& info : report.lines) {
    json line = describe_evaluation(info.score, position.to_move());
    line["moves"] = describe_moves(info.pv);
    lines.push_back(std::move(line));
  }
  return json_text({{"fen", to_fen(position)},
                    {"lines", lines},
                    {"nodes", report.lines.empty() ? 0 : report.lines.front().nodes},
                    {"regions", report.lines.empty() ? "" : report.lines.front().text},
                    {"done", report.done},
                    {"problem", report.problem}});
}

std::string hint_json(const PositionAnalysis::Report& report) {
  return json_text({{"done", report.done},
                    {"move", report.best.move ? to_string(*report.best.move) : ""},
                    {"problem", report.problem}});
}

std::string verdict_json(const Game& game, const std::optional<PositionAnalysis::Report>& before,
                         const PositionAnalysis::Report& latest) {
  if (!before || !latest.done || !latest.problem.empty())
    return json_text({{"done", !latest.problem.empty()}, {"problem", latest.problem}});
  const auto judgement = judge_move(before->best, game.moves().back(), latest.best);
  json verdict = describe_evaluation(latest.best.score, game.position().to_move());
  verdict.update(
      {{"done", true}, {"problem", ""}, {"judgement", judgement ? name_of(*judgement) : ""}});
  return json_text(verdict);
}

std::string review_json(const GameReview& review, const std::string& problem) {
  const Game& game = review.game();
  const std::vector<ReviewedMove> moves = review.moves();
  json points = json::array();
  Side side = game.start().to_move();
  for (std::size_t ply = 0; ply < review.answers().size(); ++ply, side = opponent(side)) {
    json point = describe_evaluation(review.answers()[ply].score, side);
    point["move"] = point["judgement"] = point["better"] = "";
    if (ply > 0) {
      const ReviewedMove& played = moves[ply - 1];
      point["move"] = to_string(played.move);
      if (played.judgement) {
        point["judgement"] = name_of(*played.judgement);
        point["better"] = to_string(played.best.value());
        point["fall"] =
            winning_chances(played.best_score.value()) - winning_chances(played.score.value());
      }
    }
    // Nothing is left to win "within one move".
    if (ply == game.moves().size() && !game.position().has_move()) point["score"] = "";
    points.push_back(std::move(point));
  }
  return json_text({{"points", points}, {"problem", problem}});
}

}  // namespace amazons::host
