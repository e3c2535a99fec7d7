// The game in the browser: who sits where, and whose move is awaited. Every move, a person's too,
// goes to the same GameSession as in a match. Not for several threads: see SharedBoard.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "os/clock.hpp"
#include "server/board/game_history.hpp"
#include "server/bots/seat.hpp"

namespace amazons::host {

// How the bots go on. In `fill` the hint engine moves for people, once the sides are walled apart.
enum class Mode : std::uint8_t { paused, step, play, end, fill };
inline constexpr std::array<std::string_view, 5> kModeNames{"paused", "step", "play", "end",
                                                            "fill"};

struct Tempo {
  Milliseconds delay{500};  // Between the moves of two bots.
  Milliseconds think{100};  // For a bot with no time of its own.
};

class Board {
 public:
  // `on_news` is called from other threads when it is time to call advance.
  Board(const PlayerMenu& menu, const Game& game, const Players& players,
        std::function<void()> on_news);

  const PlayerMenu& menu() const { return menu_; }
  const GameHistory& history() const { return history_; }
  const Seat& seat(Side side) const { return seats_[side]; }
  const Seat& hint_engine() const { return hint_engine_; }
  Side to_move() const { return history_.position().to_move(); }
  Mode mode() const { return mode_; }
  const Tempo& tempo() const { return tempo_; }
  bool awaits_person() const { return !history_.over() && mover().bot() == nullptr; }
  bool can_undo() const;
  bool awaits_hint() const { return awaits_hint_; }
  const std::optional<Move>& hint() const { return hint_; }

  // Changes whenever the game does, except by a bot's move.
  std::int64_t revision() const { return revision_; }
  // Changes when another game is put on the board.
  std::int64_t serial() const { return serial_; }

  // Nothing for a side that has no clock.
  std::optional<Duration> time_left(Side side) const;
  bool clock_runs() const;
  // Of a bot that is thinking: for how long it has, and may.
  Duration time_running() const;
  Duration time_allowed() const { return allowed_; }
  // A bot has just forfeited here, and the game goes on if its side is handed over. Any other
  // result is final until it is undone.
  bool forfeit_is_open() const { return last_turn_was_forfeited_ && history_.over(); }
  // As it stands, with its players and its clock.
  GameRecord record() const;

  // Each throws Conflict or InputError before it changes anything.
  void play(Move move);
  void resign(Side side);
  void undo();
  void redo();
  // The game has the board's start. Those of its moves that are new count as a person's.
  void play_on_from(const Game& game);
  void begin(const GameRecord& record);
  void begin_again();
  void restore(std::size_t number);
  void give_seat(Side side, const MenuItem& item);
  void set_mode(Mode mode);
  void set_tempo(const Tempo& tempo) { tempo_ = tempo; }
  void ask_hint();

  // Takes in the bots' replies and asks for the next move. Returns when to call it again at the
  // latest.
  Instant advance();

 private:
  const Seat& mover() const;
  bool is_person(Side side) const { return seats_[side].item().is_person(); }
  bool only_bots() const { return !is_person(Side::white) && !is_person(Side::black); }
  const Players& seated() const { return history_.line().lineup.seated(); }
  bool is_persons_turn(std::size_t ply) const;
  Mode resting_mode() const { return only_bots() ? Mode::paused : Mode::play; }
  void require_unfinished() const;

  void update_limits();
  void judge(const MoveReply& reply);
  void request_move();
  Instant await_person();
  Instant await_bot();

  void fill_seat(Seat& seat, const MenuItem& item);
  void start_hint_engine();
  void put_on_board(GameHistory::Line line);
  void stop_clock();
  void stop_turn();
  void begin_turn();
  void after_jump();

  const PlayerMenu& menu_;
  std::function<void()> on_news_;
  GameHistory history_;
  BySide<Seat> seats_;
  Seat hint_engine_;
  Mode mode_ = Mode::paused;
  bool stays_paused_ = false;  // Somebody wants that, and it is not just two bots waiting.
  bool last_turn_was_forfeited_ = false;
  Tempo tempo_;
  std::int64_t revision_;
  std::int64_t serial_ = revision_;

  Instant turn_began_;
  bool move_requested_ = false;
  Duration allowed_{};
  std::optional<Instant> person_since_;
  bool awaits_hint_ = false;
  std::optional<Move> hint_;
};

// A number that no earlier server has counted up to, so that a tab left open is seen to be stale.
std::int64_t first_serial_number();

}  // namespace amazons::host
