#include "search/engine.hpp"

#include <utility>

namespace otrera {

Engine::Engine(const Settings& settings, const Position& board)
    : mind_{settings, Tree(settings.hash_bytes - settings.solver_bytes())}, root_(board) {
  for (std::size_t i = 0; i < settings.threads; ++i) mind_.walkers.emplace_back(board, mind_.tree);
}

bool Engine::can_play(const Position& position) const {
  return nets_know(position) == nets_know(root_);
}

Move Engine::choose_move(amazons::Turn& turn) {
  move_root(turn.request(), turn.position());
  for (Walker& walker : mind_.walkers) walker.start_from(root_, mind_.settings.lines);
  return think(mind_, turn);
}

// Keeps what is known of the position, if the old root is up to two moves back.
void Engine::move_root(const amazons_request& request, const Position& position) {
  const std::span history(request.history, request.history_length);
  const Position old_root = std::exchange(root_, position);
  // A kept tree would take a lower level past its cap.
  if (mind_.settings.level.most_walks < kLevels.back().most_walks) {
    mind_.tree.clear();
    return;
  }
  for (std::size_t back = 0; back <= std::min<std::size_t>(2, history.size()); ++back) {
    Position reached = old_root;
    const Node* node = &mind_.tree.root();
    for (const amazons_move move : history.last(back)) {
      if (node != nullptr) node = mind_.tree.find(*node, amazons::from_abi(move));
      if (node != nullptr) reached.play(node->move);
    }
    if (node != nullptr && node->child != kEnd && reached == position) {
      mind_.tree.keep(*node);
      return;
    }
  }
  mind_.tree.clear();
}

}  // namespace otrera
