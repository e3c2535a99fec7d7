// The two nets in floats, on a tape. kernels/graph_net.inc and kernels/policy_net.inc have the same
// in integers.
#pragma once

#include <memory>

#include "evaluation/value.hpp"
#include "training/graph_lists.hpp"

namespace otrera {

// A net, with what the backward pass needs of it.
struct LearningNet : Net {
  explicit LearningNet(Net net);

  // Must follow each change to a parameter.
  void transpose(const Parameter& parameter, std::size_t at);

  std::vector<Row> transposed;  // Each matrix's is in the same place as the matrix.
};

// Each thread needs its own.
class FloatNet {
 public:
  explicit FloatNet(LearningNet& net) : net_(net), gradient_(net.rows()) {}

  // Runs the graph network, and so begins a new tape.
  void look_at(const Board& board);
  const Graph& graph() const { return *graph_; }

  // Of a value net. Its one row begins with the NetOutputs.
  Layer value_outputs();

  // Of a policy net, for the moves as list_policy_moves gives them. There is a row for each but the
  // base, which begins with its score. On one tape it can score steps once, and arrows once.
  Layer scores(const Board& board, std::span<const Move> moves);

  // Adds to the gradient, once that of the outputs is set.
  void backward() { tape_.backward(); }
  std::vector<Row>& gradient() { return gradient_; }

 private:
  struct MoveLists {
    Lists length;
    Lists from_origin;
    Lists squares;
  };

  Layer weights(std::size_t part, const Parameter& parameter);
  Layer table() { return {net_.weights.data(), gradient_.data(), kFeatures}; }
  void add_by_side(const Layer& result, const Layer& source, std::size_t part,
                   const std::array<Parameter, 2>& matrices);
  void add_from_nearest_amazons(const Layer& result, std::size_t part,
                                const std::array<Parameter, 2>& message);
  void embed();
  void update_amazons(std::size_t part, const Part::AmazonUpdate& update);
  void run_block(std::size_t part);
  void summarise();

  int row_of(Square square) const;
  void add_counts(const Layer& first, const Layer& bias, const Part::MoveHead& head,
                  const Board& board, std::span<const Move> moves);
  void add_step_rows(const Layer& first, const Layer& bias, std::span<const Move> steps);
  void add_arrow_rows(const Layer& first, const Layer& bias, std::span<const Move> moves);

  LearningNet& net_;
  std::vector<Row> gradient_;
  const Kernels& kernels_ = all_kernels().front();
  std::unique_ptr<Graph> graph_ = std::make_unique<Graph>();
  GraphLists lists_;
  MoveLists step_lists_;
  MoveLists arrow_lists_;
  Tape tape_;

  std::size_t core_ = 0;  // The first rows of the phase's parts.
  std::size_t head_ = 0;
  Layer amazons_;
  Layer squares_;
  std::array<Layer, 3> sums_;
  Layer summary_;
  Layer projected_;  // For the policy: the squares, and then the mover's amazons.
};

}  // namespace otrera
