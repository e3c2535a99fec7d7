// Where each weight of a net is. A net is one array of rows: the table, with a row for each
// feature, and then the parts of each phase. The engine's integers, the learner's floats and the
// file all have this order.
#pragma once

#include <span>

#include "kernels/features.hpp"

namespace otrera {

// The activations of one square, amazon or move are a row of this many numbers.
inline constexpr std::size_t kWidth = 32;
// The inputs of the policy for each move: counts of squares after it.
inline constexpr std::size_t kMoveCounts = 46;
// This much of a square's row is kept, to score the arrows later.
inline constexpr std::size_t kKeyWidth = 8;

// The bits after the point in the engine's integers. Squares are summed by the hundred, so they are
// made coarse first.
inline constexpr int kFineBits = 9;
inline constexpr int kCoarseBits = 7;
inline constexpr int kKeyBits = 4;
inline constexpr int kMatrixBits = 12;
inline constexpr int kGateBits = 15;

// A matrix, or a few vectors.
struct Parameter {
  std::size_t first;  // From the start of its part.
  std::size_t rows;   // A matrix has room for kWidth, however few inputs it has.
  bool is_matrix;
  float scale;  // It counts for this much, which keeps a sum of many rows about as large as one.
  int bits;
};

// These scales are for sums over the nearest amazons, neighbours, an amazon's area and so on.
inline constexpr float kNearestScale = 0.5F;
inline constexpr float kNeighbourScale = 0.25F;
inline constexpr float kAreaScale = 0.125F;
inline constexpr float kLinesScale = 0.0625F;
inline constexpr float kAllSquaresScale = 0.0625F;
inline constexpr float kSideScale = 0.5F;
inline constexpr float kBaseCountScale = 0.0625F;

// The members of a part are laid out in the order of their declaration. The engine takes matrices
// that follow each other as one.
class Part {
 public:
  constexpr std::size_t rows() const { return rows_; }
  constexpr std::span<const Parameter> parameters() const { return {all_.data(), count_}; }

  struct AmazonUpdate {
    Parameter bias;  // A row for each side.
    // By side. From the amazon, and its adjacent, reached and controlled squares.
    std::array<std::array<Parameter, 4>, 2> from;
  };

  struct MoveHead {
    std::array<Parameter, 2> changes;  // The counts after a move, less those before it.
    std::array<Parameter, 2> base;     // The counts before it.
    Parameter bias;
    Parameter length;  // A row for each way that two squares can lie to each other.
    Parameter second;
    Parameter second_bias;
    Parameter output;
  };

 protected:
  constexpr Parameter vectors(std::size_t rows, int bits, float scale = 1) {
    return all_[count_++] = {(rows_ += rows) - rows, rows, false, scale, bits};
  }

  // `gain` is how many more bits the result has than the input.
  constexpr Parameter matrix(float scale = 1, int gain = 0, std::size_t inputs = kWidth) {
    return all_[count_++] = {(rows_ += kWidth) - kWidth, inputs, true, scale, kMatrixBits + gain};
  }

  static constexpr int kRefine = kFineBits - kCoarseBits;

  constexpr AmazonUpdate amazon_update() {
    AmazonUpdate update{vectors(2, kFineBits), {}};
    for (auto& side : update.from) {
      side = {matrix(), matrix(kNeighbourScale, kRefine), matrix(kAreaScale, kRefine),
              matrix(kAreaScale, kRefine)};
    }
    return update;
  }

  constexpr MoveHead move_head() {
    constexpr std::size_t kRest = kMoveCounts - kWidth;
    return {{matrix(), matrix(1, 0, kRest)},
            {matrix(kBaseCountScale), matrix(kBaseCountScale, 0, kRest)},
            vectors(1, kCoarseBits),
            vectors(kOffsets, kCoarseBits),
            matrix(),
            vectors(1, kCoarseBits),
            vectors(1, kMatrixBits)};
  }

 private:
  std::array<Parameter, 32> all_{};
  std::size_t count_ = 0;
  std::size_t rows_ = 0;
};

// What every net has.
struct CorePart : Part {
  std::array<Parameter, 2> amazon_message{matrix(kNearestScale),
                                          matrix(kNearestScale)};  // By side.
  Parameter square_message = matrix(kNeighbourScale);
  AmazonUpdate amazons = amazon_update();
  // From all squares, the mover's amazons and the others.
  std::array<Parameter, 3> summary{matrix(kAllSquaresScale, kRefine), matrix(kSideScale),
                                   matrix(kSideScale)};
};

// One more round of messages. A net may have several, or none.
struct BlockPart : Part {
  AmazonUpdate amazons = amazon_update();
  std::array<Parameter, 2> amazon_message{matrix(kNearestScale, -kRefine),
                                          matrix(kNearestScale, -kRefine)};
  Parameter neighbour_gate = vectors(1, kGateBits, kNeighbourScale);
  Parameter line_gate = vectors(1, kGateBits, kLinesScale);
  Parameter hidden = matrix();
  Parameter bias = vectors(1, kCoarseBits);
  Parameter output = matrix();
};

struct ValuePart : Part {
  Parameter second = matrix();
  Parameter second_bias = vectors(1, kFineBits);
  // A row for each of the two outputs. From the three sums, and from the second layer.
  std::array<Parameter, 4> outputs{vectors(2, kMatrixBits + kRefine, kAllSquaresScale),
                                   vectors(2, kMatrixBits, kSideScale),
                                   vectors(2, kMatrixBits, kSideScale), vectors(2, kMatrixBits)};
};

struct PolicyPart : Part {
  Parameter from_square = matrix();
  Parameter from_amazon = matrix(1, -kRefine);
  Parameter from_summary = matrix(1, -kRefine);
  MoveHead steps = move_head();
  MoveHead arrows = move_head();
  // For an arrow, from the keys of its move's three squares.
  Parameter origin_key = matrix(1, 0, kKeyWidth);
  Parameter step_key = matrix(1, 0, kKeyWidth);
  Parameter arrow_key = matrix(1, 0, kKeyWidth);
  Parameter arrow_from_origin = vectors(kOffsets, kCoarseBits);
};

inline constexpr CorePart kCore;
inline constexpr BlockPart kBlock;
inline constexpr ValuePart kValueHead;
inline constexpr PolicyPart kPolicyHead;

// The functions give the first row of a part.
struct NetShape {
  const Part* head;
  std::size_t blocks;

  std::size_t phase_rows() const { return kCore.rows() + head->rows() + blocks * kBlock.rows(); }
  std::size_t core_at(int phase) const { return kFeatures + phase * phase_rows(); }
  std::size_t head_at(int phase) const { return core_at(phase) + kCore.rows(); }
  std::size_t block_at(int phase, std::size_t block) const {
    return head_at(phase) + head->rows() + block * kBlock.rows();
  }
  std::size_t rows() const { return core_at(kPhases); }

  // Calls visit(parameter, its first row in the net).
  template <class Visit>
  void for_each_parameter(int phase, Visit visit) const {
    const auto visit_part = [&](const Part& part, std::size_t at) {
      for (const Parameter& parameter : part.parameters()) visit(parameter, at + parameter.first);
    };
    visit_part(kCore, core_at(phase));
    visit_part(*head, head_at(phase));
    for (std::size_t i = 0; i < blocks; ++i) visit_part(kBlock, block_at(phase, i));
  }
};

}  // namespace otrera
