// An Amazons bot in C++. It plays the move that leaves it the most territory.
#include <amazons/bot.hpp>
#include <amazons/territory.hpp>

class MyBot : public amazons::Bot {
 public:
  // Your strategy goes here.
  std::optional<amazons::Move> choose_move(amazons::Turn& turn) override {
    amazons::Position& position = turn.position();
    const amazons::Side me = position.to_move();
    std::optional<amazons::Move> best;
    int best_score = 0;
    int nodes = 0;
    for (const amazons::Move move : position.legal_moves()) {
      position.play(move);
      const int score = amazons::Territory(position).lead(me);
      position.undo(move);
      if (!best || score > best_score) {
        best = move;
        best_score = score;
      }
      if (turn.should_stop(++nodes)) break;
    }
    turn.report({.depth = 1, .nodes = nodes, .score = 100 * best_score});
    return best;
  }
};

AMAZONS_EXPORT_BOT(MyBot, .name = "My C++ bot", .description = "Takes the most territory")
