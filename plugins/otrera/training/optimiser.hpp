// Turns the gradients of one block of weights into the steps to take: by Muon for a matrix, and by
// Adam for the rest. A step's numbers are about a fifth in size.
#pragma once

#include "evaluation/net.hpp"

namespace otrera {

class Optimiser {
 public:
  // Replaces the gradient with the step, which is to be subtracted.
  void find_step(std::span<Row> gradient, bool is_matrix);

 private:
  std::vector<Row> mean_;
  std::vector<Row> mean_square_;
  float square_weight_ = 0;  // The mean squares start at zero, and have this much of their weight.
};

}  // namespace otrera
