#include "training/self_play.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <ranges>
#include <utility>

#include "evaluation/evaluator.hpp"
#include "search/pv_lines.hpp"
#include "search/search_worker.hpp"
#include "training/openings.hpp"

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

constexpr std::size_t kCandidates = 6;
constexpr std::size_t kTreeBytes = std::size_t{4} << 20;

constexpr std::size_t kArrowsTriedPerStep = 2;
constexpr std::size_t kArrowSamples = 3;

class Game {
 public:
  Game(const Nets& nets, SelfPlaySettings settings, std::uint64_t seed)
      : settings_(settings),
        random_(seed),
        board_(random_opening(settings.boards, random_)),
        worker_(board_.position(), tree_, nets, kShortSearch) {}

  GameSamples play() {
    std::vector<Value> played;
    Evaluation now = evaluator_.evaluate(board_);
    while (!now.exact) {
      if (random_.below(settings_.positions_per_policy_sample) == 0) add_policy_samples();
      const std::vector<PvLine> lines = search(now.value);
      samples_.values.emplace_back(board_.position(), lines.front().value);
      const PvLine& line = random_.below(kMovesPerOtherCandidate) == 0
                               ? lines[random_.below(lines.size())]
                               : lines.front();
      const bool is_random = random_.below(kMovesPerRandomMove) == 0;
      const Move move = is_random ? random_move(board_.position(), random_) : line.moves.front();
      board_.play(move);
      now = evaluator_.evaluate(board_);
      played.push_back(is_random || now.exact ? -now.value : line.value);
      const Node* const node = tree_.find(tree_.root(), move);
      if (node != nullptr && node->child != kNoNode) {
        tree_.keep_subtree(*node);
      } else {
        tree_.clear();
      }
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

  // A game that is decided teaches little, so it is hurried.
  std::vector<PvLine> search(Value value) {
    constexpr float kDecided = 0.97F;
    const int playouts =
        std::abs(value.outcome) > kDecided ? settings_.playouts / 4 : settings_.playouts;
    worker_.start_from(board_.position(), 1);
    for (int i = 0; i < std::max(playouts, 2); ++i) worker_.run_playout();
    return best_lines(tree_, kCandidates, kShortSearch);
  }

  EvaluatedMove evaluate_move(Move move) {
    board_.play(move);
    const Evaluation after = evaluator_.evaluate(board_);
    board_.undo(move);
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
    const std::span<const PolicyMove> all = evaluator_.policy_after(board_, base);
    return {all.begin(),
            all.begin() + static_cast<std::ptrdiff_t>(std::min(max_count, all.size()))};
  }

  // The policy learns to predict the value net's ranking: of all steps, and of the arrows of the
  // best few.
  void add_policy_samples() {
    std::vector<Move> steps;
    list_policy_moves(board_.position(), kNoMove, steps);
    std::vector<float> q_values;
    for (const Move step : steps | std::views::drop(1)) {
      float best = std::numeric_limits<float>::lowest();
      for (const PolicyMove& arrow : policy_after(step, kArrowsTriedPerStep)) {
        best = std::max(best, evaluate_move(arrow.move).q());
      }
      q_values.push_back(best);
    }
    samples_.steps.push_back(make_policy_sample(board_, steps, q_values));

    for (const PolicyMove& step : policy_after(kNoMove, kArrowSamples)) {
      std::vector<Move> arrows;
      list_policy_moves(board_.position(), step.move, arrows);
      q_values.clear();
      for (const Move move : arrows | std::views::drop(1)) {
        q_values.push_back(evaluate_move(move).q());
      }
      samples_.arrows.push_back(make_policy_sample(board_, arrows, q_values));
    }
  }

  SelfPlaySettings settings_;
  Random random_;
  Board board_;
  Tree tree_{kTreeBytes};
  SearchWorker worker_;
  Evaluator& evaluator_ = worker_.evaluator();
  GameSamples samples_;
};

}  // namespace

GameSamples play_one_game(const Nets& nets, SelfPlaySettings settings, std::uint64_t seed) {
  return Game(nets, settings, seed).play();
}

}  // namespace otrera
