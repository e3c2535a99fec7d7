#include "training/self_play.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <ranges>

#include "evaluation/evaluator.hpp"

namespace otrera {

namespace {

using amazons::Random;

// The lambda of TD(lambda): a position's target takes this much from the rest of the game, and the
// remainder from its best move.
constexpr float kLambda = 0.75F;

// A search also evaluates the positions after bad moves, so the games must hold some. On average,
// one move in this many is random, or is a random candidate.
constexpr std::size_t kMovesPerRandomMove = 50;
constexpr std::size_t kMovesPerOtherCandidate = 7;

constexpr std::size_t kMaxAmazons = 8;  // The nets generalise to twice as many.

constexpr std::size_t kArrowsTriedPerStep = 2;
constexpr std::size_t kArrowSamples = 3;

Position random_board(Random& random) {
  const auto side_length = [&] { return static_cast<int>(kNetBoardSize - random.below(7)); };
  const int width = side_length();
  Position board(width, side_length());
  std::vector<Square> squares;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) squares.emplace_back(x, y);
  }
  random.shuffle(squares);
  const std::size_t white = 1 + random.below(std::min(kMaxAmazons, squares.size() / 4));
  const std::size_t black = random.below(4) == 0 ? 1 + random.below(white) : white;
  for (std::size_t i = 0; i < white + black; ++i) {
    board.set(squares[i], i < white ? Cell::white : Cell::black);
  }
  return board;
}

Position opening(Random& random) {
  constexpr std::size_t kOn10x10 = 10;
  constexpr std::size_t kOn8x8 = 7;
  constexpr std::size_t kOnRandomBoards = 3;
  const std::size_t kind = random.below(kOn10x10 + kOn8x8 + kOnRandomBoards);
  Position position = kind < kOn10x10 ? amazons::standard_start()
                      : kind < kOn10x10 + kOn8x8
                          ? amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w")
                          : random_board(random);
  for (std::size_t plies = random.below(5); plies > 0 && position.has_move(); --plies) {
    position.play(random_move(position, random));
  }
  return position;
}

class Game {
 public:
  Game(const Weights& weights, SelfPlaySettings settings, std::uint64_t seed)
      : settings_(settings),
        random_(seed),
        position_(opening(random_)),
        evaluator_(weights, position_) {}

  GameSamples play() {
    std::vector<Value> played;
    Evaluation now = evaluator_.evaluate(position_);
    while (!now.exact) {
      if (random_.below(settings_.positions_per_policy_sample) == 0) add_policy_samples();
      std::vector<EvaluatedMove> evaluated;
      for (const PolicyMove& candidate : candidates())
        evaluated.push_back(evaluate_move(candidate.move));
      EvaluatedMove chosen = std::ranges::max(evaluated, {}, &EvaluatedMove::q);
      samples_.values.push_back({position_, -chosen.after.value});
      if (random_.below(kMovesPerOtherCandidate) == 0)
        chosen = evaluated[random_.below(evaluated.size())];
      if (random_.below(kMovesPerRandomMove) == 0)
        chosen = evaluate_move(random_move(position_, random_));
      played.push_back(-chosen.after.value);
      position_.play(chosen.move);
      now = chosen.after;
    }
    apply_td_lambda(now.value, played);
    return std::move(samples_);
  }

 private:
  struct EvaluatedMove {
    Move move;
    Evaluation after;

    float q() const { return -after.value.q(); }
  };

  EvaluatedMove evaluate_move(Move move) {
    position_.play(move);
    const Evaluation after = evaluator_.evaluate(position_);
    position_.undo(move);
    return {move, after};
  }

  // Only the difference between a move's evaluation and the later target is passed back, so a bad
  // move does not count against the position that it was played in.
  void apply_td_lambda(Value later, const std::vector<Value>& played) {
    for (std::size_t i = played.size(); i-- > 0;) {
      Value& target = samples_.values[i].target;
      target.lead += kLambda * (-later.lead - played[i].lead);
      target.outcome =
          std::clamp(target.outcome + kLambda * (-later.outcome - played[i].outcome), -1.0F, 1.0F);
      later = target;
    }
  }

  std::vector<PolicyMove> policy_after(Move base, std::size_t max_count) {
    const std::span<const PolicyMove> all = evaluator_.policy_after(position_, base);
    return {all.begin(),
            all.begin() + static_cast<std::ptrdiff_t>(std::min(max_count, all.size()))};
  }

  std::vector<PolicyMove> candidates() {
    std::vector<PolicyMove> moves;
    for (const PolicyMove& step : policy_after(kNoMove, settings_.candidates / 2)) {
      for (const PolicyMove& arrow : policy_after(step.move, settings_.candidates / 2)) {
        moves.push_back({arrow.move, step.prior * arrow.prior});
      }
    }
    std::ranges::stable_sort(moves, std::greater(), &PolicyMove::prior);
    moves.resize(std::min(moves.size(), settings_.candidates));
    return moves;
  }

  // The policy learns to predict the value net's ranking: of all steps, and of the arrows of the
  // best few.
  void add_policy_samples() {
    std::vector<Move> steps;
    list_policy_moves(position_, kNoMove, steps);
    std::vector<float> q_values;
    for (const Move step : steps | std::views::drop(1)) {
      float best = std::numeric_limits<float>::lowest();
      for (const PolicyMove& arrow : policy_after(step, kArrowsTriedPerStep)) {
        best = std::max(best, evaluate_move(arrow.move).q());
      }
      q_values.push_back(best);
    }
    samples_.steps.push_back(make_policy_sample(position_, steps, q_values));

    for (const PolicyMove& step : policy_after(kNoMove, kArrowSamples)) {
      std::vector<Move> arrows;
      list_policy_moves(position_, step.move, arrows);
      q_values.clear();
      for (const Move move : arrows | std::views::drop(1)) {
        q_values.push_back(evaluate_move(move).q());
      }
      samples_.arrows.push_back(make_policy_sample(position_, arrows, q_values));
    }
  }

  SelfPlaySettings settings_;
  Random random_;
  Position position_;
  Evaluator evaluator_;
  GameSamples samples_;
};

}  // namespace

GameSamples play_one_game(const Weights& weights, SelfPlaySettings settings, std::uint64_t seed) {
  return Game(weights, settings, seed).play();
}

}  // namespace otrera
