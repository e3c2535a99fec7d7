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
                    {"done", report.done},
                    {"problem", report.problem}});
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
      }
    }
    // Nothing is left to win "within one move".
    if (ply == game.moves().size() && !game.position().has_move()) point["score"] = "";
    points.push_back(std::move(point));
  }
  return json_text({{"points", points}, {"problem", problem}});
}

}  // namespace amazons::host
