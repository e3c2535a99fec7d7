#include "training/self_play.hpp"

#include <algorithm>
#include <amazons/random.hpp>

#include "search/pv_lines.hpp"
#include "search/search_worker.hpp"
#include "training/openings.hpp"

namespace otrera {

namespace {

// A search also evaluates the positions after bad moves, so the games must hold some. On average,
// one move in this many is random, or is a random candidate.
constexpr std::size_t kMovesPerRandomMove = 80;
constexpr std::size_t kMovesPerOtherCandidate = 7;

constexpr std::size_t kCandidates = 6;
constexpr std::size_t kTreeBytes = std::size_t{4} << 20;

class SelfPlay {
 public:
  SelfPlay(const Nets& nets, BoardKind boards, std::uint64_t seed)
      : random_(seed),
        board_(random_opening(boards, random_)),
        worker_(board_.position(), tree_, nets, kShortSearch, &history_) {}

  GameRecord play(int playouts) {
    for (Evaluation now = worker_.evaluator().evaluate(board_); !now.exact;) {
      const std::vector<PvLine> lines = search(is_decided(now.value) ? playouts / 6 : playouts);
      const PvLine& line = random_.below(kMovesPerOtherCandidate) == 0
                               ? lines[random_.below(lines.size())]
                               : lines.front();
      const bool is_random = random_.below(kMovesPerRandomMove) == 0;
      const Move move = is_random ? random_move(board_.position(), random_) : line.moves.front();
      board_.play(move);
      now = worker_.evaluator().evaluate(board_);
      game_.plies.push_back({lines.front().value, is_random || now.exact ? -now.value : line.value,
                             move, record_tried_moves()});
      const Node* const node = tree_.find(tree_.root(), move);
      if (node != nullptr && node->child != kNoNode) {
        tree_.keep_subtree(*node);
      } else {
        tree_.clear();
      }
    }
    return std::move(game_);
  }

 private:
  std::vector<PvLine> search(int playouts) {
    history_.age();
    worker_.start_from(board_.position(), 1);
    for (int i = 0; i < std::max(playouts, 2); ++i) worker_.run_playout();
    return best_lines(tree_, kCandidates, kShortSearch);
  }

  std::uint16_t record_tried_moves() {
    const std::size_t before = game_.tried_moves.size();
    tree_.for_each_child(tree_.root(), [&](const Node& step) {
      tree_.for_each_child(step, [&](const Node& node) {
        const auto visits = static_cast<std::uint16_t>(std::min<int>(node.visits, UINT16_MAX));
        if (visits > 0) game_.tried_moves.push_back({node.move, visits, node.q()});
      });
    });
    return game_.tried_moves.size() - before;
  }

  amazons::Random random_;
  Board board_;
  Tree tree_{kTreeBytes};
  History history_;
  SearchWorker worker_;
  GameRecord game_{board_.position()};
};

}  // namespace

GameRecord play_one_game(const Nets& nets, BoardKind boards, int playouts, std::uint64_t seed) {
  return SelfPlay(nets, boards, seed).play(playouts);
}

}  // namespace otrera
