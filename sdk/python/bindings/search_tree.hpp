// The tree of a search, with a node for each action. Below the root it chooses by PUCT, and it
// proves wins and losses.
#pragma once

#include <cmath>
#include <limits>

#include "action_game.hpp"

namespace amazons::python {

using NodeId = std::uint32_t;

// Values and results are for the side that acts at a node, and so also for the node's edges.
enum class Result : std::int8_t { lost = -1, open = 0, won = 1 };

struct Edge {
  std::uint16_t action = 0;
  Result result = Result::open;
  float prior = 0;  // A logit, until the node has priors.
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
  bool has_priors = false;  // Most nodes are never searched below, and need none.
};

// What the search knows of each action's value, with an estimate for those that it has not tried,
// as in "Policy improvement by planning with Gumbel" (Danihelka and others, 2022).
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

  SearchTree(const ActionGame& game, std::size_t most_nodes) {
    constexpr std::size_t kMostReserved = 4096;
    constexpr std::size_t kUsualEdges = 8;
    nodes_.reserve(std::min(most_nodes, kMostReserved));
    edges_.reserve(nodes_.capacity() * kUsualEdges);
    add_node(game, 0, 0);
  }

  NodeId root_id() const { return root_; }
  const Node& root() const { return nodes_[root_]; }
  std::span<const Edge> root_edges() const { return edges_of(root()); }

  void prepare_root() { make_priors(nodes_[root_]); }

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

  void write_mask(NodeId id, std::span<bool> mask) const {
    std::ranges::fill(mask, false);
    for (const Edge& edge : edges_of(nodes_[id])) mask[edge.action] = true;
  }

  // Throws std::invalid_argument.
  void evaluate(NodeId leaf, std::span<const float> logits, float value) {
    Node& node = nodes_[leaf];
    const std::span edges = std::span(edges_).subspan(node.first_edge, node.edges);
    float most = -std::numeric_limits<float>::infinity();
    for (Edge& edge : edges) most = std::max(most, edge.prior = logits[edge.action]);
    if (!std::isfinite(most)) {
      throw std::invalid_argument(
          most > 0 ? "evaluate gave a legal action a logit of infinity. Keep them within float32."
                   : "evaluate gave all legal actions a logit of -infinity. Mask only the others.");
    }
    for (Edge& edge : edges) edge.prior = std::max(edge.prior - most, kLeastLogit);
    back_up(leaf, node.value = value);
  }

 private:
  static constexpr float kLeastLogit = -30;  // So that the search can overrule any prior.

  std::span<const Edge> edges_of(const Node& node) const {
    return std::span(edges_).subspan(node.first_edge, node.edges);
  }

  void make_priors(Node& node) {
    if (std::exchange(node.has_priors, true)) return;
    const std::span edges = std::span(edges_).subspan(node.first_edge, node.edges);
    float total = 0;
    for (Edge& edge : edges) total += edge.prior = std::exp(edge.prior);
    for (Edge& edge : edges) edge.prior /= total;
  }

  // A node whose move can end the game is won at once, so no search gets to the end itself.
  NodeId add_node(const ActionGame& game, NodeId parent, std::size_t parent_edge) {
    const auto id = static_cast<NodeId>(nodes_.size());
    const std::size_t first = edges_.size();
    const auto action_at = [&](Square square) {
      return static_cast<std::uint16_t>(action_of(game.position(), square));
    };
    game.for_each_action([&](Square square) { edges_.emplace_back().action = action_at(square); });
    const std::span edges = std::span(edges_).subspan(first);
    Result result = Result::open;
    // If the move could end the game, its earlier actions have been found to win.
    if (id == 0 || game.stage() == 0 || nodes_[parent].result == Result::won) {
      game.for_each_winning_action([&](Square square) {
        result = std::ranges::find(edges, action_at(square), &Edge::action)->result = Result::won;
      });
    }
    nodes_.push_back({static_cast<std::uint32_t>(first), parent,
                      static_cast<std::uint32_t>(parent_edge), 0,
                      static_cast<std::uint16_t>(edges.size()), game.stage() == 0, result});
    if (id != 0) edges_[parent_edge].child = id;
    return id;
  }

  // An action that has not been tried counts as a little worse than the node.
  std::size_t choose(Node& node) {
    constexpr float kExploration = 2;
    constexpr float kDoubt = 0.2F;
    make_priors(node);
    const Edge& entry = edges_[node.parent_edge];
    const auto visits = static_cast<float>(entry.visits);
    const float untried = (node.begins_move ? -entry.value_sum : entry.value_sum) / visits - kDoubt;
    const float exploration = kExploration * std::sqrt(visits);
    std::size_t best = 0;
    float best_score = -std::numeric_limits<float>::infinity();
    for (std::size_t place = node.first_edge; place < node.first_edge + node.edges; ++place) {
      const Edge& edge = edges_[place];
      if (edge.result != Result::open) continue;
      const auto tries = static_cast<float>(edge.visits);
      const float bonus = exploration * edge.prior;
      const float score =
          edge.visits == 0 ? untried + bonus : edge.value_sum / tries + bonus / (1 + tries);
      best = score > best_score ? place : best;
      best_score = std::max(best_score, score);
    }
    return best;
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
  NodeId root_ = 0;
};

}  // namespace amazons::python
