// A training's folder: the games of each round, and the weights after the last.
#pragma once

#include <optional>

#include "evaluation/nets.hpp"
#include "training/game_record.hpp"

namespace otrera {

// Its functions throw std::runtime_error, and leave no file half written.
class TrainingFolder {
 public:
  // Creates the folder. It throws if the folder is for another kind of board.
  TrainingFolder(std::filesystem::path folder, BoardKind kind);

  std::size_t rounds_done() const;
  std::filesystem::path weights_file() const { return folder_ / "weights.bin"; }
  std::optional<std::vector<GameRecord>> games_of(std::size_t round) const;

  void save_games(std::size_t round, std::span<const GameRecord> games) const;
  void end_round(std::size_t round, const Weights& weights) const;

 private:
  std::filesystem::path games_file(std::size_t round) const;

  std::filesystem::path folder_;
};

}  // namespace otrera
