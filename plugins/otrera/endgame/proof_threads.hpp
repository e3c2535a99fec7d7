// The solver's threads and their table, which serve one question after another.
#pragma once

#include "endgame/solver.hpp"
#include "endgame/table_file.hpp"

namespace otrera {

class ProofThreads {
 public:
  ProofThreads(const SmallBoard& board, const Position& position, const SolverOptions& options);

  // Nothing if the mover loses. `depth` is the number of moves that have led here, since positions
  // of one depth often have the same answer. Throws ProofStopped.
  std::optional<SmallMove> winning_move(const Endgame& game, std::size_t depth,
                                        std::optional<Move> preferred = std::nullopt);

  // For work beside the search, which must stop in time too. Throws ProofStopped.
  void count_nodes(std::int64_t nodes);
  std::int64_t nodes() const { return shared_.nodes; }

  // If there is a checkpoint.
  void save();

 private:
  struct Question {
    const Endgame& game;
    std::size_t depth;
    std::optional<Move> preferred;
  };
  using Answer = std::optional<SmallMove>;

  std::optional<Answer> search_together(const Question& question);
  std::optional<Answer> search(std::size_t thread, const Question& question);
  bool needs_saving() const;
  void poll();

  const SolverOptions& options_;
  SharedProof shared_;
  std::deque<ProofSearch> searches_;
  std::optional<TableFile> file_;
  std::int64_t nodes_told_ = 0;
  std::uint64_t polls_ = 0;
  std::int64_t nodes_saved_ = 0;
  std::int64_t nodes_when_asked_ = 0;
  bool has_help_ = false;
  bool is_given_up_ = false;
};

}  // namespace otrera
