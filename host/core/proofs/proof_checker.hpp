// Checks a winning strategy line by line, by the SDK's rules alone. It takes no result from any
// engine, and compares only whole positions. docs/proofs.md has the format.
#pragma once

#include <optional>

#include "core/proofs/counting.hpp"

namespace amazons::host {

inline constexpr std::string_view kProofHeading = "amazons-proof 1";

struct Theorem {
  Position start;
  Side winner;

  friend bool operator==(const Theorem&, const Theorem&) = default;
};

// Its functions throw Flaw, with the position at fault, or InputError for a text of another kind.
class ProofChecker {
 public:
  // Takes on trust what `checkpoint` has returned, and skips the proof up to there.
  void resume(std::string_view checkpoint);

  // True if the line is a checkpoint that has been reached.
  bool read(std::string_view text);

  // Call it after the last line.
  const Theorem& proven() const;

  // Valid at a checkpoint, and after `resume`.
  std::string checkpoint() const;
  const std::string& checkpoint_line() const { return checkpoint_line_; }
  const Theorem& theorem() const { return theorem_.value(); }

  // Such as ", reply 7 of 310, reply 52 of 96".
  std::string progress() const;

 private:
  using Turn = std::optional<Move>;  // Nothing for a pass.

  // The loser is to move, and each reply must be answered.
  struct Node {
    ProofState state;
    std::size_t depth;
    std::string opening_line;
    std::vector<Turn> replies = {};
    std::size_t replies_read = 0;
  };

  enum class Stage : std::uint8_t { heading, theorem, skipping, strategy, done };

  void read_theorem(ProofLine& line, std::string_view text);
  bool read_strategy(ProofLine& line, std::string_view text);
  void reach_checkpoint(ProofLine& line);
  void read_reply(ProofLine& line);
  void read_answer(ProofLine& line, std::string_view text);
  void play(Turn turn);
  void open_node(std::string_view text);
  void close_node();
  void check_known(std::size_t number);
  void check_mirror(Move other);
  [[noreturn]] void fail(std::string_view cause, const ProofState& state) const;

  Stage stage_ = Stage::heading;
  bool is_resuming_ = false;
  std::size_t lines_ = 0;
  std::string checkpoint_line_;
  std::optional<Theorem> theorem_;
  std::optional<Counting> counting_;
  ProofState state_{Position(1, 1)};
  std::vector<Turn> turns_;  // From the start to that.
  std::vector<Node> path_;
  // Of the nodes that have been closed since the last checkpoint.
  std::vector<std::uint8_t> proven_cells_;
  std::vector<int> proven_spares_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace amazons::host
