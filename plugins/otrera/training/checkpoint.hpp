// A training's folder: its latest weights, and the value samples of its recent rounds. A training
// that is stopped goes on from there.
#pragma once

#include <filesystem>
#include <optional>

#include "evaluation/weights.hpp"
#include "training/value_trainer.hpp"

namespace otrera {

// Each function throws std::runtime_error.
class Checkpoint {
 public:
  // A folder serves one kind of board, whose name it keeps.
  Checkpoint(std::filesystem::path folder, BoardKind kind);

  std::size_t rounds_done() const;
  std::filesystem::path weights_file() const { return folder_ / "weights.bin"; }

  // Empty if that round is not kept.
  std::vector<ValueSample> samples_of(std::size_t round) const;

  void save(std::size_t round, const Weights& weights, std::span<const ValueSample> samples) const;
  void forget(std::size_t round) const;

 private:
  std::filesystem::path samples_file(std::size_t round) const;

  std::filesystem::path folder_;
};

}  // namespace otrera
