#include <amazons/bot.hpp>
#include <amazons/random.hpp>
#include <amazons/territory.hpp>

namespace {

using namespace amazons;

// It anchors the scale of `rate`, so its moves may never change.
class GreedyBot : public Bot {
 public:
  std::optional<Move> choose_move(Turn& turn) override {
    Position& position = turn.position();
    const Side me = position.to_move();
    std::vector<Move> moves = position.legal_moves();
    Random random(turn.seed());
    Progress best{.depth = 1};
    // Drawing the moves at random breaks ties, and samples them fairly if time runs out.
    do {
      std::swap(moves.back(), moves[random.below(moves.size())]);
      const Move move = moves.back();
      moves.pop_back();
      position.play(move);
      const int score = 100 * Territory(position).lead(me);
      position.undo(move);
      if (!best.score || score > *best.score) {
        best.score = score;
        best.line = {move};
      }
      ++best.nodes;
    } while (!moves.empty() && !turn.should_stop(best.nodes));
    turn.report(best);
    return best.line.front();
  }
};

}  // namespace

AMAZONS_EXPORT_BOT(GreedyBot, .name = "greedy",
                   .description = "Looks one move ahead and takes the most territory")
