// Reviews a game, one position at a time. `analyse` and the board both drive it: they ask an engine
// about next_position, and add its answer.
#pragma once

#include <optional>
#include <vector>

#include "core/game/game_record.hpp"
#include "core/review/judgement.hpp"

namespace amazons::host {

inline constexpr Milliseconds kTimeToReview{200};  // For each position.

// How many of a record's first moves no player chose. Without this tag, they are the untimed moves
// before the first timed one.
inline constexpr std::string_view kOpeningMovesTag = "OpeningMoves";

std::size_t opening_moves_of(const GameRecord& record);

// Both scores are for the side that moves.
struct ReviewedMove {
  Side side;
  Move move;
  std::optional<Score> score;
  std::optional<Move> best;
  std::optional<Score> best_score;
  std::optional<Judgement> judgement;
  bool is_chosen = true;  // By a player, and not as part of a run's opening.
};

class GameReview {
 public:
  explicit GameReview(const Game& game = Game()) { follow(game); }
  explicit GameReview(const GameRecord& record) { follow(record); }

  // Turns to another game, and keeps what it knows of the positions that the two share. True if
  // next_position has changed.
  bool follow(const Game& game);
  // The same, and it learns which moves are the opening.
  bool follow(const GameRecord& record);

  bool done() const { return answers_.size() > game_.moves().size(); }
  // Only until it is done. The side to move has a move.
  Game next_position() const { return game_.first_moves(answers_.size()); }
  void add(const BestMove& answer);

  const Game& game() const { return game_; }
  // One for each position so far, from the start.
  const std::vector<BestMove>& answers() const { return answers_; }
  // Those with an answer before and after them.
  std::vector<ReviewedMove> moves() const;

 private:
  void finish_if_lost();

  Game game_;
  std::size_t opening_moves_ = 0;
  std::vector<BestMove> answers_;
};

}  // namespace amazons::host
