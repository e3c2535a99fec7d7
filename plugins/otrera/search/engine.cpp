#include "search/engine.hpp"

#include <utility>

#include "search/rating.hpp"

namespace otrera {

Engine::Engine(const Settings& settings, const Position& board)
    : state_{settings, Tree(settings.tree_bytes())}, root_(board) {
  History* const history = settings.level.is_full_strength() ? &state_.history.emplace() : nullptr;
  for (std::size_t i = 0; i < settings.threads; ++i)
    state_.workers.emplace_back(board, state_.tree, settings.nets(kind_of(board)),
                                settings.constants(), history);
}

bool Engine::can_play(const Position& position) const {
  return nets_support(position) == nets_support(root_) && kind_of(position) == kind_of(root_);
}

Move Engine::choose_move(amazons::Turn& turn) {
  if (const int rating = state_.settings.rating; rating != 0)
    state_.settings.level = level_for_move(rating, turn.position(), turn.seed());
  // A root with only some of its moves can neither come from another search nor serve one.
  const bool was_limited = !state_.search_moves.empty();
  state_.search_moves = turn.search_moves();
  if (was_limited || !state_.search_moves.empty()) state_.tree.clear();
  move_root(turn.request(), turn.position());
  if (state_.history) state_.history->age();
  for (SearchWorker& worker : state_.workers) {
    worker.start_from(root_, state_.settings.lines);
    worker.limit_root_to(state_.search_moves);
  }
  return search_best_move(state_, turn);
}

// Reuses the subtree of the new position, if the old root is at most two moves before it.
void Engine::move_root(const amazons_request& request, const Position& position) {
  const std::span played(request.history, request.history_length);
  const Position old_root = std::exchange(root_, position);
  // The lower levels limit their playouts, and a reused tree would take them past that limit.
  if (!state_.settings.level.is_full_strength()) {
    state_.tree.clear();
    return;
  }
  for (std::size_t back = 0; back <= std::min<std::size_t>(2, played.size()); ++back) {
    Position reached = old_root;
    const Node* node = &state_.tree.root();
    for (const amazons_move move : played.last(back)) {
      if (node != nullptr) node = state_.tree.find(*node, amazons::from_abi(move));
      if (node != nullptr) reached.play(node->move);
    }
    if (node != nullptr && node->child != kNoNode && reached == position) {
      state_.tree.keep_subtree(*node);
      return;
    }
  }
  state_.tree.clear();
}

}  // namespace otrera
