// The tree of a search, with a node for each action. It chooses below the root as in "Policy
// improvement by planning with Gumbel" (Danihelka and others, 2022), and proves wins and losses.
#pragma once

#include <cmath>
#include <limits>

#include "action_game.hpp"

namespace amazons::python {

using NodeId = std::uint32_t;

// Values and results are for the side that acts at a node, and so also for the node's edges.
enum class Result : std::int8_t { lost = -1, open = 0, won = 1 };

struct Edge {
  Square action;
  Result result = Result::open;
  float prior = 1;
  float value_sum = 0;
  std::uint32_t visits = 0;
  NodeId child = 0;  // The first node is no child, so 0 means that there is none yet.
};

struct Node {
  std::uint32_t first_edge;
  NodeId parent;
  std::uint32_t parent_edge;
  float value;  // The net's.
  std::uint16_t edges;
  bool begins_move;
  Result result;
};

// What the search knows of each action's value, with an estimate for those that it has not tried.
class CompletedValues {
 public:
  CompletedValues(const Node& node, std::span<const Edge> edges) : result_(node.result) {
    std::uint32_t most_visits = 0;
    float priors = 0;
    float weighted = 0;
    float least = 1;
    bool has_untried = false;
    for (const Edge& edge : edges) {
      if (!is_candidate(edge)) continue;
      has_untried |= edge.visits == 0;
      if (edge.visits == 0) continue;
      const float value = value_of(edge);
      visits_ += static_cast<float>(edge.visits);
      most_visits = std::max(most_visits, edge.visits);
      priors += edge.prior;
      weighted += edge.prior * value;
      least = std::min(least, value);
      best_ = std::max(best_, value);
    }
    untried_ = (node.value + (priors > 0 ? visits_ * (weighted / priors) : 0)) / (1 + visits_);
    if (has_untried) {
      least = std::min(least, untried_);
      best_ = std::max(best_, untried_);
    }
    if (result_ == Result::open) {
      scale_ = kValueScale * (kFirstVisits + static_cast<float>(most_visits)) /
               std::max(best_ - least, kLeastRange);
    }
    if (has_untried) untried_factor_ = factor_of(scale_ * (untried_ - best_));
  }

  // An action that is known to be worse than another is none.
  bool is_candidate(const Edge& edge) const { return edge.result == result_; }
  float visits() const { return visits_; }
  float value_of(const Edge& edge) const {
    return edge.visits > 0 ? edge.value_sum / static_cast<float>(edge.visits) : untried_;
  }
  // What the search adds to the action's logit.
  float bonus_of(const Edge& edge) const { return scale_ * (value_of(edge) - best_); }
  // In proportion to the improved policy.
  float weight_of(const Edge& edge) const {
    if (!is_candidate(edge)) return 0;
    return edge.prior * (edge.visits > 0 ? factor_of(bonus_of(edge)) : untried_factor_);
  }

 private:
  static constexpr float kFirstVisits = 50;
  static constexpr float kValueScale = 0.1F;
  // Values are stretched to fill their range, but rounding errors must not be.
  static constexpr float kLeastRange = 1e-3F;
  static constexpr float kLeastBonus = -50;

  // Most bonuses are so low that they leave nothing, and there exp is at its slowest.
  static float factor_of(float bonus) { return bonus < kLeastBonus ? 0 : std::exp(bonus); }

  Result result_;
  float visits_ = 0;
  float best_ = -1;
  float untried_;
  float untried_factor_ = 0;
  float scale_ = 0;
};

class SearchTree {
 public:
  // The most that one node can take in a game from this position.
  static std::size_t node_bytes(const Position& position) {
    const int width = position.width();
    const int height = position.height();
    int actions = width + height + 2 * std::min(width, height);  // A queen sees four lines.
    for (const Side side : {Side::white, Side::black}) {
      int amazons = 0;
      position.for_each_amazon(side, [&](Square) { ++amazons; });
      actions = std::max(actions, amazons);
    }
    return sizeof(Node) + actions * sizeof(Edge);
  }

  explicit SearchTree(const ActionGame& game) { add_node(game, 0, 0); }

  NodeId root_id() const { return root_; }
  const Node& root() const { return nodes_[root_]; }
  std::span<const Edge> root_edges() const { return edges_of(root()); }

  // Moves the root down. `game` is as after that edge. Returns whether the node is new.
  bool enter(std::size_t edge, const ActionGame& game) {
    const std::size_t place = root().first_edge + edge;
    const bool is_new = edges_[place].child == 0;
    root_ = is_new ? add_node(game, root_, place) : edges_[place].child;
    return is_new;
  }

  // Plays on in `game` from the root, by this open edge, to a new node. Returns that if it needs
  // the net, and then the edge must be left alone until `evaluate`.
  std::optional<NodeId> descend(std::size_t edge, ActionGame& game) {
    NodeId node = root_;
    std::size_t place = root().first_edge + edge;
    for (; edges_[place].child != 0; place = choose(nodes_[node])) {
      game.play(edges_[place].action);
      node = edges_[place].child;
    }
    game.play(edges_[place].action);
    const NodeId leaf = add_node(game, node, place);
    if (nodes_[leaf].result == Result::open) return leaf;
    back_up(leaf, 1);
    return std::nullopt;
  }

  // `board` only numbers the squares. Throws std::invalid_argument.
  void evaluate(NodeId leaf, const Position& board, std::span<const float> logits, float value) {
    Node& node = nodes_[leaf];
    const std::span edges = std::span(edges_).subspan(node.first_edge, node.edges);
    float most = -std::numeric_limits<float>::infinity();
    for (Edge& edge : edges)
      most = std::max(most, edge.prior = logits[action_of(board, edge.action)]);
    if (!std::isfinite(most)) {
      throw std::invalid_argument(
          most > 0 ? "evaluate gave a legal action a logit of infinity. Keep them within float32."
                   : "evaluate gave all legal actions a logit of -infinity. Mask only the others.");
    }
    float total = 0;
    for (Edge& edge : edges)
      total += edge.prior = std::exp(std::max(edge.prior - most, kLeastLogit));
    for (Edge& edge : edges) edge.prior /= total;
    back_up(leaf, node.value = value);
  }

 private:
  static constexpr float kLeastLogit = -30;  // So that the search can overrule any prior.

  std::span<const Edge> edges_of(const Node& node) const {
    return std::span(edges_).subspan(node.first_edge, node.edges);
  }

  // A node whose move can end the game is won at once, so no search gets to the end itself.
  NodeId add_node(const ActionGame& game, NodeId parent, std::size_t parent_edge) {
    const auto id = static_cast<NodeId>(nodes_.size());
    const std::size_t first = edges_.size();
    game.for_each_action([&](Square action) { edges_.push_back({action}); });
    const std::span edges = std::span(edges_).subspan(first);
    Result result = Result::open;
    game.for_each_winning_action([&](Square action) {
      result = std::ranges::find(edges, action, &Edge::action)->result = Result::won;
    });
    nodes_.push_back({static_cast<std::uint32_t>(first), parent,
                      static_cast<std::uint32_t>(parent_edge), 0,
                      static_cast<std::uint16_t>(edges.size()), game.stage() == 0, result});
    if (id != 0) edges_[parent_edge].child = id;
    return id;
  }

  // The edge whose share of the visits lags most behind the improved policy.
  std::size_t choose(const Node& node) {
    const std::span edges = edges_of(node);
    const CompletedValues values(node, edges);
    weights_.resize(std::max(weights_.size(), edges.size()));
    float total = 0;
    for (std::size_t i = 0; i < edges.size(); ++i)
      total += weights_[i] = values.weight_of(edges[i]);
    const float per_visit = total / (1 + values.visits());
    std::size_t best = 0;
    float most_lag = -std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const float lag = weights_[i] - per_visit * static_cast<float>(edges[i].visits);
      if (lag <= most_lag || !values.is_candidate(edges[i])) continue;
      most_lag = lag;
      best = i;
    }
    return node.first_edge + best;
  }

  void back_up(NodeId id, float value) {
    for (; id != root_; id = nodes_[id].parent) {
      const Node& node = nodes_[id];
      const int sign = node.begins_move ? -1 : 1;
      Edge& edge = edges_[node.parent_edge];
      ++edge.visits;
      edge.value_sum += value *= static_cast<float>(sign);
      if (node.result == Result::open) continue;
      edge.result = static_cast<Result>(sign * static_cast<int>(node.result));
      Node& parent = nodes_[node.parent];
      parent.result = std::ranges::max(edges_of(parent), {}, &Edge::result).result;
    }
  }

  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<float> weights_;
  NodeId root_ = 0;
};

}  // namespace amazons::python
