// Finds a move's three actions in turn. For each, it draws a few with Gumbel noise, and halves
// their number by their values as the simulations or the time run out.
#pragma once

#include <amazons/random.hpp>
#include <bit>
#include <chrono>

#include "search_tree.hpp"

namespace amazons::python {

using Clock = std::chrono::steady_clock;

struct SearchSettings {
  std::uint32_t simulations;  // For each action.
  bool has_noise;
  std::optional<Clock::time_point> deadline;
};

struct FoundMove {
  std::int64_t id;
  std::array<std::int64_t, 3> actions = {};
  std::array<float, 3> values = {};
  std::vector<float> policies = {};  // A row for each action.
};

class MoveSearch {
 public:
  static constexpr std::size_t kMostConsidered = 16;

  // The position must have a move, and `settings` must outlive the search.
  MoveSearch(std::int64_t id, const Position& position, const SearchSettings& settings,
             std::uint64_t seed)
      : settings_(&settings),
        game_(position),
        tree_(game_, 3 * std::size_t{settings.simulations}),
        random_(seed),
        found_{id} {
    found_.policies.resize(std::size_t{3} * count_squares(position));
  }

  // Nothing if it is done, or waits for the net. Else it leaves the node's game in `leaf`. The
  // considered actions have separate subtrees, so each may have a node with the net at one time.
  std::optional<NodeId> next_leaf(ActionGame& leaf) {
    while (!is_done_) {
      if (std::exchange(is_root_new_, false) && is_open()) {
        leaf = game_;
        ++waiting_;
        return tree_.root_id();
      }
      if (turn_ < considered_.size() && is_open() && has_more_to_spend()) {
        ++spent_;
        leaf = game_;
        if (const auto node = tree_.descend(considered_[turn_++], leaf)) {
          ++waiting_;
          return node;
        }
      } else if (waiting_ > 0) {
        break;
      } else {
        end_round();
      }
    }
    return std::nullopt;
  }

  void write_mask(NodeId leaf, std::span<bool> mask) const { tree_.write_mask(leaf, mask); }

  void evaluate(NodeId leaf, std::span<const float> logits, float value) {
    tree_.evaluate(leaf, logits, value);
    --waiting_;
  }

  bool is_done() const { return is_done_; }
  FoundMove& found() { return found_; }

 private:
  bool is_open() const { return tree_.root().result == Result::open; }

  bool has_more_to_spend() const {
    return settings_->deadline ? progress() < 1 : spent_ < settings_->simulations;
  }

  // The part of this action's simulations or time that is spent. It gets its share of the time
  // left.
  double progress() const {
    const double by_simulations = static_cast<double>(spent_) / settings_->simulations;
    if (!settings_->deadline) return by_simulations;
    const std::chrono::duration<double> time =
        (*settings_->deadline - began_) / (3 - game_.stage());
    return time.count() <= 0 ? 1 : std::max(by_simulations, (Clock::now() - began_) / time);
  }

  void end_round() {
    tree_.prepare_root();
    const std::span edges = tree_.root_edges();
    const CompletedValues values(tree_.root(), edges);
    if (scores_.empty()) draw_scores();
    const auto is_out = [&](std::size_t edge) { return !values.is_candidate(edges[edge]); };
    std::erase_if(considered_, is_out);
    const bool is_first = considered_.empty();
    for (std::size_t i = 0; is_first && i < edges.size(); ++i) {
      if (!is_out(i)) considered_.push_back(i);
    }
    const double done = is_open() ? progress() : 1;
    const bool is_halving = !is_first && done * phases_ >= phase_ + 1;
    turn_ = 0;
    if (!is_first && !is_halving && done < 1) return;
    std::ranges::sort(considered_, {}, [&](std::size_t edge) {
      return std::pair(-scores_[edge] - values.bonus_of(edges[edge]), edge);
    });
    if (done >= 1) return choose(considered_.front(), values);
    const std::size_t most =
        is_first ? std::min<std::size_t>(kMostConsidered, settings_->simulations - spent_)
                 : std::max<std::size_t>(considered_.size() / 2, 2);
    considered_.resize(std::min(considered_.size(), most));
    phase_ = is_first ? 0 : phase_ + 1;
    if (is_first) phases_ = std::max(static_cast<int>(std::bit_width(considered_.size() - 1)), 1);
  }

  void draw_scores() {
    if (settings_->deadline) began_ = Clock::now();
    for (const Edge& edge : tree_.root_edges()) {
      const double uniform = (static_cast<double>(random_.next() >> 12) + 0.5) * 0x1p-52;
      const double noise = settings_->has_noise ? -std::log(-std::log(uniform)) : 0;
      scores_.push_back(std::log(edge.prior) + static_cast<float>(noise));
    }
  }

  void choose(std::size_t edge, const CompletedValues& values) {
    const int stage = game_.stage();
    record(values);
    found_.actions[stage] = tree_.root_edges()[edge].action;
    is_done_ = stage == 2;
    if (is_done_) return;
    game_.play(found_.actions[stage]);
    is_root_new_ = tree_.enter(edge, game_);
    considered_.clear();
    scores_.clear();
    spent_ = 0;
  }

  void record(const CompletedValues& values) {
    const int stage = game_.stage();
    const std::size_t squares = count_squares(game_.position());
    const std::span policy = std::span(found_.policies).subspan(stage * squares, squares);
    float total = 0;
    float value = 0;
    for (const Edge& edge : tree_.root_edges()) {
      const float weight = policy[edge.action] = values.weight_of(edge);
      total += weight;
      value += weight * values.value_of(edge);
    }
    for (float& share : policy) share /= total;
    const Result result = tree_.root().result;
    found_.values[stage] =
        is_open() ? std::clamp(value / total, -1.0F, 1.0F) : static_cast<float>(result);
    // The earlier actions lead here, so they win too.
    if (result == Result::won) std::fill_n(found_.values.begin(), stage, 1);
  }

  const SearchSettings* settings_;
  ActionGame game_;  // At the tree's root.
  SearchTree tree_;
  Random random_;
  FoundMove found_;
  bool is_done_ = false;
  bool is_root_new_ = true;
  int waiting_ = 0;  // The nodes that are with the net.

  // These are about the action in hand.
  std::vector<float> scores_;            // Each edge's logit, with its noise.
  std::vector<std::size_t> considered_;  // The edges that get a simulation in each round.
  std::size_t turn_ = 0;                 // The next of those.
  int phase_ = 0;
  int phases_ = 1;
  std::uint32_t spent_ = 0;
  Clock::time_point began_;
};

}  // namespace amazons::python
