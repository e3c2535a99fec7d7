// A table's variations.
#include "core/table/table.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostFormerLines = 20;

}  // namespace

NodeId Table::add_line(const Game& game, const BySide<std::string>& authors) {
  GameTree& lines = session_.record_to_edit().tree;
  NodeId node = kRoot;
  Side side = game.start().to_move();
  for (const Move move : game.moves()) {
    const std::size_t known = lines.size();
    node = lines.add(node, move);
    if (lines.size() > known) lineup_.credit(node, authors[side]);
    side = opponent(side);
  }
  return node;
}

void Table::remove_line(NodeId first) {
  if (tree().is_on_main_line(first)) {
    throw Conflict("That move is part of the game itself. Undo it, or promote another line.");
  }
  if (undone_ && tree().leads_to(first, undone_->node))
    undone_ = {tree().parent(first), std::nullopt};
  std::erase_if(former_, [&](const Ending& ending) { return tree().leads_to(first, ending.node); });
  session_.record_to_edit().tree.remove(first);
}

void Table::promote(NodeId node) {
  if (tree().is_on_main_line(node)) throw Conflict("That is the main line already.");
  for (NodeId step = node; !tree().is_on_main_line(tree().parent(step));
       step = tree().parent(step)) {
    if (tree().first_child(tree().parent(step)) == step) continue;
    session_.record_to_edit().tree.make_first(step);
    return;
  }
  NodeId last = node;
  while (const auto next = tree().first_child(last)) last = *next;
  // A former main line comes back as it was, and not with what was tried after its end.
  const auto former = std::find_if(former_.rbegin(), former_.rend(), [&](const Ending& ending) {
    return tree().leads_to(node, ending.node) && tree().leads_to(ending.node, last);
  });
  change_course(former == former_.rend() ? Ending{last, std::nullopt} : Ending(*former));
  // It is only being put in order, so nothing goes on by itself.
  stays_paused_ = would_run();
  after_jump();
}

void Table::play_on_from(NodeId node) {
  change_course({node, std::nullopt});
  stays_paused_ = false;
  after_jump();
}

void Table::remember(const Ending& present) {
  std::erase_if(former_, [&](const Ending& other) {
    return other.node == present.node && (present.outcome || !other.outcome);
  });
  if (std::ranges::count(former_, present.node, &Ending::node) == 0) former_.push_back(present);
  if (former_.size() > kMostFormerLines) {
    former_.erase(std::ranges::min_element(
        former_, {}, [](const Ending& other) { return other.outcome.has_value(); }));
  }
}

void Table::change_course(const Ending& ending) {
  require_no_guest();
  if (can_redo() && undone_.value().node != tree().end()) remember(undone_.value());
  const Ending present{tree().end(), outcome()};
  remember(present);
  if (!can_redo()) undone_ = present;
  go_to(ending);
  last_turn_was_forfeited_ = false;
}

}  // namespace amazons::host
