#include "search/walker.hpp"

#include <algorithm>
#include <cmath>

namespace otrera {

namespace {

// The discounts and the lag are in units of Forecast::worth. The first four were tuned by
// self-play.
constexpr float kExploration = 0.65F;
constexpr float kUntriedDiscount = 0.04F;
constexpr float kLagThatHalves = 0.25F;
constexpr float kPolicySharpness = 0.75F;
constexpr float kCrowdingDiscount = 0.1F;  // Sends threads down different lines.

constexpr float kCuriosityForSeveralLines = 3;
constexpr std::size_t kFirstListing = 10;
constexpr std::size_t kLongestListing = 512;   // It must fit in a tree that is nearly full.
constexpr std::int32_t kMostVisits = 1 << 24;  // So that sums of them cannot overflow.

}  // namespace

void Walker::start_from(const Position& root, int lines) {
  position_ = root;
  root_curiosity_ = lines > 1 ? kCuriosityForSeveralLines : 1;
}

void Walker::visit(Node& node, float curiosity) {
  const int visits = node.visits;  // Before the link: see `appraise`.
  if (node.child == kEnd) {
    // Its result is known. It still counts as a node, so that a search by nodes comes to an end.
    node.visits.set(std::min(visits + 1, kMostVisits));
    evaluator_.count_node();
  } else if (!node.is_step() && visits == 0) {
    appraise(node);
  } else if (Node* const child = choose_child(node, curiosity)) {
    ++child->walkers.atomic();
    if (child->is_step()) {
      visit(*child, curiosity);
    } else {
      position_.play(child->move);
      visit(*child, 1);
      position_.undo(child->move);
    }
    --child->walkers.atomic();
    update(node);
  }
}

void Walker::appraise(Node& leaf) {
  const Appraisal appraisal = evaluator_.appraise(position_);
  leaf.own.set(-appraisal.forecast);
  leaf.forecast.set(-appraisal.forecast);
  leaf.own_visits.set(1);
  if (appraisal.settled && &leaf != &tree_.root()) leaf.child.set(kEnd);
  leaf.visits.set(1);  // Last, because this lets other threads walk on from here.
}

// PUCT: the worth so far, plus a bonus for a likely choice that has had few visits.
Node* Walker::choose_child(Node& parent, float curiosity) {
  const Forecast forecast = parent.forecast;
  const float parent_worth = parent.is_step() ? forecast.worth() : -forecast.worth();
  // In a decided game worths lie closer together.
  constexpr float kNarrowing = 0.7F;
  const float spread = 1 - kNarrowing * forecast.outcome * forecast.outcome;
  const float bonus =
      curiosity * kExploration * spread * std::sqrt(static_cast<float>(parent.visits));
  Node* best = nullptr;
  float best_appeal = 0;
  float chance_tried = 0;
  std::size_t listed = 0;
  for (Shared<Link>* link = &parent.child;
       Node* const child = follow_or_list(*link, parent, listed);
       link = &child->sibling, ++listed) {
    const int visits = child->visits;
    const int walkers = child->walkers;
    const auto tries = static_cast<float>(visits + walkers);
    const float worth = visits > 0
                            ? child->worth()
                            : parent_worth - kUntriedDiscount * spread * std::sqrt(chance_tried);
    const float appeal =
        worth +
        (bonus * child->chance - kCrowdingDiscount * static_cast<float>(walkers)) / (1 + tries);
    if (best == nullptr || appeal > best_appeal) {
      best = child;
      best_appeal = appeal;
    }
    if (tries == 0) break;  // The rest are untried too, and less likely.
    chance_tried += child->chance;
  }
  return best;
}

// Most choices are never tried, so they are listed only as the search gets to them.
Node* Walker::follow_or_list(Shared<Link>& link, const Node& parent, std::size_t listed) {
  if (link == kUnlisted) {
    const Move base = parent.is_step() ? parent.move : kNoMove;
    const auto rest = evaluator_.choices_after(position_, base, kPolicySharpness).subspan(listed);
    const std::size_t count = std::min({rest.size(), kFirstListing + 2 * listed, kLongestListing});
    tree_.add(link, rest.first(count), count < rest.size());
  }
  return tree_.follow(link);
}

// A mean by visits in which a child counts for less the further it lags behind the best. A plain
// mean is dragged down by the many bad moves tried, and the best alone is mostly luck.
void Walker::update(Node& parent) const {
  float best = std::numeric_limits<float>::lowest();
  tree_.for_each_child(parent, [&](const Node& child) {
    if (child.visits > 0) best = std::max(best, child.worth());
  });
  const float sign = parent.is_step() ? 1 : -1;
  std::int64_t visits = parent.own_visits;
  auto total = static_cast<float>(visits);
  Forecast sum = parent.own;
  sum = {sum.lead * total, sum.outcome * total};
  tree_.for_each_child(parent, [&](const Node& child) {
    const int child_visits = child.visits;
    if (child_visits == 0) return;
    const Forecast forecast = child.forecast;
    const float lag = (best - forecast.worth()) / kLagThatHalves;
    const float weight = static_cast<float>(child_visits) / (1 + lag * lag);
    sum = {sum.lead + sign * weight * forecast.lead,
           sum.outcome + sign * weight * forecast.outcome};
    total += weight;
    visits += child_visits;
  });
  if (total == 0) return;
  parent.forecast.set({sum.lead / total, sum.outcome / total});
  constexpr std::int64_t kMostVisits = 1 << 30;  // Hours of `go infinite` must not overflow.
  parent.visits.set(static_cast<std::int32_t>(std::min(visits, kMostVisits)));
}

}  // namespace otrera
