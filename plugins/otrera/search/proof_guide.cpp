#include "search/proof_guide.hpp"

#include "search/pv_lines.hpp"
#include "search/search_worker.hpp"

namespace otrera {

namespace {

class GuideSearch {
 public:
  GuideSearch(const Position& board, const Nets& nets, std::size_t tree_bytes)
      : tree_(std::max(tree_bytes, kLeastTreeBytes)),
        worker_(board, tree_, nets, kLongSearch, &history_) {}

  Evaluator& evaluator() { return worker_.evaluator(); }

  std::vector<Guide::GoodMove> good_moves(const Position& position, int playouts,
                                          const Poll& poll) {
    tree_.clear();
    history_.age();
    worker_.start_from(position, kMostGoodMoves);  // It then explores the moves more evenly.
    for (int done = 1; done <= playouts; ++done) {
      if (tree_.is_full()) tree_.keep_subtree(tree_.root());
      worker_.run_playout();
      if (done % kPlayoutsPerPoll == 0) poll();
    }
    std::vector<Guide::GoodMove> moves;
    for (const PvLine& line : best_lines(tree_, kMostGoodMoves, kLongSearch)) {
      if (line.visit_share >= kLeastShare) moves.push_back({line.moves.front(), line.value.lead});
    }
    return moves;
  }

 private:
  static constexpr std::size_t kLeastTreeBytes = std::size_t{512} << 10;
  static constexpr int kMostGoodMoves = 8;
  static constexpr float kLeastShare = 0.01F;

  Tree tree_;
  History history_;
  SearchWorker worker_;
};

}  // namespace

Guide guide_by_net(Evaluator& evaluator) {
  if (!evaluator.uses_nets()) return {};
  return {
      [&evaluator](const Position& position) { return evaluator.evaluate(position).value.lead; }};
}

Guide guide_by_search(const Position& board, const Nets& nets, std::size_t tree_bytes) {
  if (!nets_support(board)) return {};
  const auto search = std::make_shared<GuideSearch>(board, nets, tree_bytes);
  return {.lead = guide_by_net(search->evaluator()).lead,
          .good_moves = std::bind_front(&GuideSearch::good_moves, search),
          .looks_ahead = true};
}

}  // namespace otrera
