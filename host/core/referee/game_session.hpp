// One game: whose turn it is, on what limits, and how it ended. A match, `check` and the board all
// play through it. It reads no clock, and is told how long each turn took.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/game/game_record.hpp"
#include "core/referee/move_request.hpp"
#include "core/referee/player_limits.hpp"

namespace amazons::host {

class GameSession {
 public:
  // Takes up a recorded game where it ends, with its names and its result. Under a time control,
  // its clocks are as the times of its moves have left them.
  explicit GameSession(GameRecord record, const std::optional<TimeControl>& control = std::nullopt);

  // With `adjudicates`, the game ends once both players report the same proven result.
  GameSession(const Game& opening, const BySide<PlayerLimits>& limits, bool adjudicates = false);

  const GameRecord& record() const { return record_; }
  const Game& game() const { return record_.game(); }
  const MoveNote& last_note() const { return record_.tree.note(record_.tree.end()); }
  Side to_move() const { return game().position().to_move(); }
  bool over() const { return record_.outcome.has_value(); }

  bool is_lost_on_time() const { return over() && record_.outcome->reason == Reason::time; }

  // Nothing for a side that has no `tc`.
  std::optional<Duration> time_left(Side side) const;

  // For the side to move. It refers to this session's game.
  MoveRequest request() const;

  // Plays the move, or ends the game because the reply is a fault, late or a resignation.
  void judge(const MoveReply& reply);

  void declare_loss(Side loser, Reason reason, std::string cause);
  void declare_loss(Side loser, const Forfeit& forfeit);

  // Charges the side to move for a part of its turn that has not ended in a move.
  void spend(Duration time) { spent_ += time; }
  Duration spent() const { return spent_; }

  // On the board, a side can change hands between any two moves.
  void set_limits(Side side, const PlayerLimits& limits) { limits_[side] = limits; }
  void reset_clock(Side side);

  // Takes the game to any position of its tree, with the clocks as they were there. Any resignation
  // or forfeit is taken back too, but the time of that last turn only if it had run out.
  void go_to(NodeId node);

  // For writing about the game. Its main line must stay as it is.
  GameRecord& record_to_edit() { return record_; }

 private:
  // Nothing for a clock that has not run yet.
  using Clocks = BySide<std::optional<Duration>>;

  void settle_clocks();
  Clocks& clocks_at(NodeId node);
  Duration clock_of(Side side) const;
  void play(const MoveReply& reply);
  void end_if_no_move();
  void end_if_agreed();

  GameRecord record_;
  std::size_t moves_given_ = record_.length();
  std::optional<TimeControl> control_;
  std::vector<Clocks> clocks_ = std::vector<Clocks>(1);  // By node.
  Duration spent_{};
  BySide<PlayerLimits> limits_;
  bool adjudicates_ = false;
};

}  // namespace amazons::host
