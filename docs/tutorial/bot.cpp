// The tutorial's bot: an alpha-beta search over the moves that look best.
#include <algorithm>
#include <amazons/bot.hpp>
#include <amazons/territory.hpp>
#include <array>
#include <string>

using amazons::Move;
using amazons::Position;
using amazons::Side;
using amazons::Square;
using amazons::Territory;

constexpr int kWin = 100'000;
constexpr std::array<const char*, 5> kOptions{
    "name King type spin default 0 min 0 max 200",
    "name Mobility type spin default 0 min 0 max 100",
    "name Steps type spin default 16 min 1 max 24",
    "name Width type spin default 8 min 1 max 16",
    nullptr,
};

class MyBot : public amazons::Bot {
 public:
  void set_option(std::string_view name, std::string_view value) override {
    const auto number = [&] { return std::stoi(std::string(value)); };
    if (name == "King") king_ = number();
    if (name == "Mobility") mobility_ = number();
    if (name == "Steps") steps_ = number();
    if (name == "Width") width_ = number();
  }

  // Searches one move deeper each time, until the time or the nodes are spent.
  std::optional<Move> choose_move(amazons::Turn& turn) override {
    nodes_ = 0;
    Position& position = turn.position();
    std::vector<Scored> moves = promising_moves(position);
    const std::int64_t deepest = turn.request().depth > 0 ? turn.request().depth : 50;
    for (int depth = 2; depth <= deepest && !turn.should_stop(nodes_); ++depth) {
      int alpha = -2 * kWin;
      for (Scored& each : moves) {
        position.play(each.move);
        const int score = -search(turn, depth - 1, -2 * kWin, -alpha);
        position.undo(each.move);
        if (turn.should_stop(nodes_)) break;  // A search that was cut short says nothing.
        if (score <= alpha) continue;
        each.score = alpha = score;
        std::rotate(moves.data(), &each, &each + 1);  // The best comes first.
      }
    }
    turn.report({.nodes = nodes_, .score = moves.front().score});
    return moves.front().move;
  }

 private:
  struct Scored {
    Move move;
    int score;
  };

  // In hundredths of a square.
  int evaluate(const Position& position, Side side) {
    ++nodes_;
    int steps = 0;
    for (const Side owner : {Side::white, Side::black}) {
      position.for_each_amazon(owner, [&](Square from) {
        position.for_each_step(from, [&](Square) { steps += owner == side ? 1 : -1; });
      });
    }
    return 100 * Territory(position).lead(side) +
           king_ * Territory(position, Territory::Metric::king).lead(side) + mobility_ * steps;
  }

  std::vector<Scored> best_of(Position& position, const std::vector<Move>& moves,
                              std::size_t count) {
    const Side side = position.to_move();
    std::vector<Scored> scored;
    for (const Move move : moves) {
      position.play(move);
      scored.push_back({move, evaluate(position, side)});
      position.undo(move);
    }
    std::stable_sort(scored.begin(), scored.end(),
                     [](const Scored& a, const Scored& b) { return a.score > b.score; });
    scored.resize(std::min(count, scored.size()));
    return scored;
  }

  // There are too many moves to try. So only the best steps get their arrows tried.
  std::vector<Scored> promising_moves(Position& position) {
    std::vector<Move> steps;
    position.for_each_amazon(position.to_move(), [&](Square from) {
      position.for_each_step(from, [&](Square to) { steps.push_back({from, to, from}); });
    });
    std::vector<Move> moves;
    for (const Scored& step : best_of(position, steps, steps_)) {
      const Move move = step.move;
      position.for_each_arrow(move.from, move.to,
                              [&](Square arrow) { moves.push_back({move.from, move.to, arrow}); });
    }
    return best_of(position, moves, width_);
  }

  // The score for the side to move. A line is given up once it is clear that it will be avoided.
  int search(amazons::Turn& turn, int depth, int alpha, int beta) {
    Position& position = turn.position();
    if (!position.has_move()) return -kWin;
    for (const Scored& each : promising_moves(position)) {
      if (depth == 1) return each.score;
      position.play(each.move);
      alpha = std::max(alpha, -search(turn, depth - 1, -beta, -alpha));
      position.undo(each.move);
      if (alpha >= beta || turn.should_stop(nodes_)) break;
    }
    return alpha;
  }

  int king_ = 0;
  int mobility_ = 0;
  int steps_ = 16;
  int width_ = 8;
  std::int64_t nodes_ = 0;
};

AMAZONS_EXPORT_BOT(MyBot, .name = "My alpha-beta bot", .options = kOptions.data())
