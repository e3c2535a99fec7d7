#include "search/search_worker.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "evaluation/softmax.hpp"
#include "search/search_moves.hpp"

namespace otrera {

namespace {

constexpr float kVirtualLoss = 0.1F;  // Sends threads down different lines.

// One more visit hardly changes a node that has many. So its visits come in runs, and only the
// first of a run chooses a child, and only the last backs the value up.
int run_length(int visits) { return visits < 24 ? 1 : visits < 96 ? 2 : visits < 1024 ? 4 : 8; }

constexpr float kMultiPvExplorationScale = 3;
constexpr std::size_t kMaxExpansion = 512;    // It must fit in a nearly full tree.
constexpr std::int32_t kMaxVisits = 1 << 24;  // So that sums of them cannot overflow.

// In updating the history, a move whose q is this much lower deserves 1/e of the chance.
constexpr float kTemperatureOfValues = 0.12F;
// The policy is a little too sure of itself.
constexpr float kInverseTemperatureOfScores = 0.8F;

// The usual gap in squares between a position's own value and its search's, and the largest that
// counts.
constexpr float kUsualSurprise = 0.5F;
constexpr float kLargestSurprise = 2;

Value raised(Value value, float squares) {
  constexpr float kOutcomePerSquare = 0.18F;  // In an even game.
  return {value.lead + squares,
          value.outcome + kOutcomePerSquare * squares * (1 - value.outcome * value.outcome)};
}

}  // namespace

void SearchWorker::start_from(const Position& root, int lines) {
  board_ = root;
  root_exploration_scale_ = lines > 1 ? kMultiPvExplorationScale : 1;
}

void SearchWorker::visit(Node& node, float exploration_scale) {
  // Read before `child`, because `evaluate` writes it after `child`.
  const int visits = node.visits;
  if (node.child == kNoNode) {
    // Its result is known. It still counts as a node, so that a search by nodes comes to an end.
    node.visits.set(std::min(visits + 1, kMaxVisits));
    evaluator_.count_node();
  } else if (!node.is_step() && visits == 0) {
    evaluate(node);
  } else if (Node* const child = next_child(node, visits, exploration_scale)) {
    ++child->virtual_losses.atomic();
    if (child->is_step()) {
      position_node_ = &node;
      visit(*child, exploration_scale);
    } else {
      board_.play(child->move);
      const Move before = std::exchange(last_move_, child->move);
      visit(*child, 1);
      last_move_ = before;
      board_.undo(child->move);
    }
    --child->virtual_losses.atomic();
    if (((visits + 1) & (run_length(visits) - 1)) == 0 || visits >= kMaxVisits) {
      back_up(node);
      // With several threads the new count can lie within a run, which must end here all the same.
      node.last_chosen.set(kNoNode);
      // Only when the visits have doubled, since the children's values change slowly.
      if (history_ != nullptr && std::has_single_bit(static_cast<unsigned>(visits + 1)))
        update_history(node);
    } else {
      node.visits.set(visits + 1);
    }
  }
}

void SearchWorker::evaluate(Node& leaf) {
  const Evaluation evaluation = evaluator_.evaluate(board_);
  leaf.own_value.set(-evaluation.value);
  leaf.value.set(-evaluation.value);
  leaf.own_visits.set(1);
  if (evaluation.exact && &leaf != &tree_.root()) leaf.child.set(kNoNode);
  leaf.visits.set(1);  // Written last, because it lets other threads search below this node.
}

Node* SearchWorker::next_child(Node& parent, int visits, float exploration_scale) {
  const bool is_in_run = (visits & (run_length(visits) - 1)) != 0 && visits < kMaxVisits;
  Node* child = is_in_run ? tree_.node_at(parent.last_chosen) : nullptr;
  // A child with few visits of its own can change at once.
  if (child != nullptr && child->visits >= 2 * run_length(visits)) return child;
  child = select_child(parent, exploration_scale);
  if (child != nullptr && run_length(visits) > 1) parent.last_chosen.set(tree_.index_of(*child));
  return child;
}

// PUCT: a child's score is its q, plus a bonus for a high prior and few visits.
Node* SearchWorker::select_child(Node& parent, float exploration_scale) {
  const Value value = parent.value;
  const float parent_q = parent.is_step() ? value.q() : -value.q();
  const float spread = constants_.spread_at(value.outcome);
  if (&parent == &tree_.root()) exploration_scale *= constants_.exploration_factor_at_root;
  if (!parent.is_step()) {
    const float surprise = std::abs(value.lead - Value(parent.own_value).lead);
    exploration_scale *= 1 + constants_.exploration_by_surprise *
                                 (std::min(surprise, kLargestSurprise) - kUsualSurprise);
  }
  const ChoiceConstants& choice = constants_below(parent);
  const float bonus = exploration_scale * choice.exploration * spread *
                      std::pow(static_cast<float>(parent.visits), choice.exploration_exponent);
  Node* best = nullptr;
  float best_score = 0;
  float visited_prior = 0;
  for (Shared<NodeIndex>* link = &parent.child; Node* const child = get_or_expand(*link, parent);
       link = &child->sibling) {
    const int visits = child->visits;
    const int virtual_losses = child->virtual_losses;
    const auto effective_visits = static_cast<float>(visits + virtual_losses);
    const float q = visits > 0
                        ? child->q()
                        : parent_q - constants_.fpu_reduction * spread * std::sqrt(visited_prior);
    const float score =
        q + (bonus * child->prior - kVirtualLoss * static_cast<float>(virtual_losses)) /
                (1 + effective_visits);
    if (best == nullptr || score > best_score) {
      best = child;
      best_score = score;
    }
    // The later siblings are unvisited too, and have lower priors.
    if (effective_visits == 0) break;
    visited_prior += child->prior;
  }
  return best;
}

const SquareKey* SearchWorker::keys_of_position() {
  if (position_node_->keys == kNoNode && evaluator_.uses_nets())
    tree_.add_keys(*position_node_, evaluator_.keys_of(board_));
  return tree_.keys_of(*position_node_);
}

// Most moves are never visited, so their nodes are added in batches as the search reaches them. The
// history may have changed their order since the last batch.
void SearchWorker::expand(Shared<NodeIndex>& link, const Node& parent) {
  known_.clear();
  tree_.for_each_child(parent, [&](const Node& child) { known_.push_back(child.move); });
  PolicyBonus bonus;
  if (history_ != nullptr) {
    bonus = [this](std::span<const Move> moves, float* scores) {
      history_->add_bonuses(board_, last_move_, moves, scores);
    };
  }
  auto policy = evaluator_.policy_after(board_, parent.is_step() ? parent.move : kNoMove,
                                        constants_below(parent).inverse_temperature, bonus,
                                        parent.is_step() ? keys_of_position() : nullptr);
  if (last_move_ == kNoMove) policy = allowed_part(policy, search_moves_, allowed_);
  const std::size_t most =
      std::min(constants_below(parent).first_batch + 2 * known_.size(), kMaxExpansion);
  batch_.clear();
  for (const PolicyMove& entry : policy) {
    if (std::ranges::find(known_, entry.move) == known_.end()) batch_.push_back(entry);
    if (batch_.size() == most) break;
  }
  tree_.add(link, batch_, known_.size() + batch_.size() < policy.size());
}

// The visited children are compared only with each other, since nothing is known of the rest.
void SearchWorker::update_history(const Node& parent) {
  siblings_.clear();
  const float temperature =
      kTemperatureOfValues * constants_.spread_at(Value(parent.value).outcome);
  tree_.for_each_visited_child(parent, [&](const Node& child) {
    const float score = child.policy_score + history_->bonus(board_, last_move_, child.move);
    siblings_.push_back({child.move, child.q() / temperature, kInverseTemperatureOfScores * score});
  });
  if (siblings_.size() < 2) return;
  softmax(siblings_, &Sibling::deserved);
  softmax(siblings_, &Sibling::expected);
  for (const auto& [move, deserved, expected] : siblings_)
    history_->learn(board_, last_move_, move, deserved - expected);
}

// A node's value is the mean of its children's, weighted by visits, in which a child counts for
// less the further its q is below the best. A plain mean would be dragged down by the many bad
// moves tried, and the maximum alone would be mostly noise.
void SearchWorker::back_up(Node& parent) const {
  float best = std::numeric_limits<float>::lowest();
  tree_.for_each_visited_child(parent,
                               [&](const Node& child) { best = std::max(best, child.q()); });
  const float sign = parent.is_step() ? 1 : -1;
  std::int64_t visits = parent.own_visits;
  const float inverse_gap = 1 / constants_below(parent).half_weight_gap;
  float total = static_cast<float>(visits) + (visits > 0 ? constants_.extra_own_visits : 0);
  const float weight_by_visit = constants_.weight_by_share / static_cast<float>(parent.visits + 1);
  float untried_prior = 1;
  Value sum = parent.own_value;
  sum = {sum.lead * total, sum.outcome * total};
  tree_.for_each_visited_child(parent, [&](const Node& child) {
    const int child_visits = child.visits;
    const Value value = child.value;
    const float q_gap = (best - value.q()) * inverse_gap;
    const auto count = static_cast<float>(child_visits);
    const float weight =
        (count * (1 + weight_by_visit * count) + constants_.visits_by_prior * child.prior) /
        (1 + q_gap * q_gap);
    untried_prior -= child.prior;
    sum = {sum.lead + sign * weight * value.lead, sum.outcome + sign * weight * value.outcome};
    total += weight;
    visits += child_visits;
  });
  if (total == 0) return;
  const float promise =
      parent.is_step() ? constants_.promise_of_arrows * std::max(untried_prior, 0.0F) : 0;
  parent.value.set(raised({sum.lead / total, sum.outcome / total}, promise));
  constexpr std::int64_t kMaxSum = 1 << 30;  // Hours of `go infinite` must not overflow.
  parent.visits.set(static_cast<std::int32_t>(std::min(visits, kMaxSum)));
}

}  // namespace otrera
