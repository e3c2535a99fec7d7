// Many searches on boards of one size, whose new nodes go to the net together. It is for one
// thread.
#pragma once

#include "arrays.hpp"
#include "move_search.hpp"

namespace amazons::python {

using Floats = py::array_t<float, py::array::c_style>;

class Searches {
 public:
  // `board` gives only the size.
  Searches(const Position& board, std::uint32_t simulations, bool has_noise,
           std::optional<double> seconds)
      : settings_{simulations, has_noise, std::nullopt}, leaf_(board) {
    const std::chrono::duration<double> time(seconds.value_or(0));
    if (seconds) settings_.deadline = Clock::now() + duration_cast<Clock::duration>(time);
  }

  // Its searches point to its settings.
  Searches(const Searches&) = delete;
  Searches& operator=(const Searches&) = delete;

  void add(std::int64_t id, const Position& position, std::uint64_t seed) {
    if (position.width() != board().width() || position.height() != board().height() ||
        !position.has_move())
      throw std::invalid_argument("a search needs a board of its size that has a move");
    searches_.emplace_back(id, position, settings_, derive_seed(seed, id));
  }

  std::size_t size() const { return searches_.size(); }
  void stop() { settings_.deadline = Clock::time_point(); }

  // The observations and masks of up to `most` nodes. Each search has one before any has two.
  py::tuple next_batch(std::size_t most) {
    most = std::min(most, searches_.size() * MoveSearch::kMostConsidered);
    Observations observations(most, board());
    {
      const py::gil_scoped_release released;
      batch_.clear();
      for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (std::size_t i = 0; i < searches_.size() && batch_.size() < most; ++i) {
          const auto node = searches_[i].next_leaf(leaf_);
          if (!node) continue;
          searches_[i].write_mask(*node, observations.write_but_mask(batch_.size(), leaf_));
          batch_.push_back({i, *node});
          has_grown = true;
        }
      }
    }
    const py::tuple arrays = observations.arrays();
    const py::slice rows(0, std::ssize(batch_), 1);
    return py::make_tuple(arrays[0][rows], arrays[1][rows]);
  }

  // The net's answer to the last batch.
  void evaluate(const Floats& logits, const Floats& values) {
    const std::size_t squares = count_squares(board());
    if (std::cmp_not_equal(values.size(), batch_.size()) ||
        std::cmp_not_equal(logits.size(), batch_.size() * squares))
      throw std::invalid_argument("there must be a row of logits and a value for each node");
    const float* const rows = logits.data();
    const float* const value = values.data();
    const py::gil_scoped_release released;
    for (std::size_t row = 0; row < batch_.size(); ++row) {
      const auto [search, node] = batch_[row];
      searches_[search].evaluate(node, {rows + row * squares, squares}, value[row]);
    }
    batch_.clear();
  }

  // Removes the searches that are done, and gives each one's id, actions, policies and values.
  py::list take_found() {
    py::list all;
    for (std::size_t i = 0; i < searches_.size();) {
      if (!searches_[i].is_done()) {
        ++i;
        continue;
      }
      const auto& [id, actions, values, policies] = searches_[i].found();
      all.append(py::make_tuple(id, actions, Floats({3, count_squares(board())}, policies.data()),
                                values));
      std::swap(searches_[i], searches_.back());
      searches_.pop_back();
    }
    batch_.clear();
    return all;
  }

 private:
  struct Leaf {
    std::size_t search;
    NodeId node;
  };

  const Position& board() const { return leaf_.position(); }

  SearchSettings settings_;
  ActionGame leaf_;  // Kept, so that a simulation allocates no board.
  std::vector<MoveSearch> searches_;
  std::vector<Leaf> batch_;
};

}  // namespace amazons::python
