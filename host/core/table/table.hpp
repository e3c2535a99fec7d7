// One game at a board, with its seats, clocks, undo and variations. Every move, a person's too,
// goes to the same GameSession as in a match. A table is told the time and its bots' moves, and
// says which move it wants. Times are counted from any fixed moment.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/referee/game_session.hpp"
#include "core/table/lineup.hpp"

namespace amazons::host {

// How the bots go on. In `fill` an engine moves for people, once the sides are walled apart.
enum class Mode : std::uint8_t { paused, step, play, end, fill };

inline constexpr std::array<std::string_view, 5> kModeNames{"paused", "step", "play", "end",
                                                            "fill"};

struct Tempo {
  Milliseconds delay{500};  // Between the moves of two bots.
  Milliseconds think{100};  // For a bot with no time of its own.
};

// What needs the consent of the other side, where a guest plays.
enum class Proposal : std::uint8_t { takeback, rematch };

inline constexpr std::array<std::string_view, 2> kProposalNames{"takeback", "rematch"};

struct Offer {
  Proposal proposal;
  Side by;
};

// What is known of a bot that is ready to move.
struct BotTerms {
  PlayerLimits limits = {};                             // Its own keys.
  std::optional<Milliseconds> movetime = std::nullopt;  // A level's time: asked, but not enforced.
};

// A move that the table is waiting for, in the last position of its main line.
struct BotOrder {
  std::uint64_t number;  // Each order has another.
  SearchLimits search;
  Duration allowed;
};

// What a record does not say of a table, and it needs to go on after a restart.
struct TableState {
  Mode mode = Mode::paused;
  Tempo tempo = {};
  BySide<bool> is_awaited = {};
  // Each is a line from the start, with the result that it had.
  std::optional<GameRecord> undone = std::nullopt;
  std::vector<GameRecord> former = {};
  Credits credits = {};
};

class Table {
 public:
  // With no `state`, a game that has begun waits to be looked at: no bot moves and no clock runs
  // until asked. Throws InputError if the record's clock is not a time control.
  Table(const GameRecord& record, const BySide<Occupant>& seated, Duration now,
        const std::optional<TableState>& state = std::nullopt);

  const GameTree& tree() const { return session_.record().tree; }
  const Game& game() const { return session_.game(); }
  const std::optional<Outcome>& outcome() const { return session_.record().outcome; }
  Side to_move() const { return session_.to_move(); }
  const Occupant& occupant(Side side) const { return lineup_.seated(side); }
  bool is_person(Side side) const { return occupant(side).kind != Sitter::bot; }
  bool only_bots() const { return !is_person(Side::white) && !is_person(Side::black); }
  bool has_guest() const;
  Mode mode() const { return mode_; }
  const Tempo& tempo() const { return tempo_; }
  const std::optional<Offer>& offer() const { return offer_; }
  bool has_clock() const { return control_.has_value(); }
  bool awaits_person() const { return !outcome() && is_person(to_move()) && mode_ != Mode::fill; }
  bool can_undo() const;
  bool can_redo() const;
  // Where Redo leads in the end.
  NodeId end_of_undone() const { return can_redo() ? undone_.value().node : tree().end(); }
  bool can_offer(Proposal proposal, Side side) const;

  // Counts the changes of the game, except by a bot's move.
  std::int64_t revision() const { return revision_; }

  // Nothing for a side that has no clock.
  std::optional<Duration> time_left(Side side) const;
  bool clock_runs() const { return running_since_.has_value(); }
  Duration time_running() const { return now_ - running_since_.value_or(now_); }
  // After an invitation each side's first move is off the clock, since nobody may be there yet.
  bool is_awaited(Side side) const { return is_awaited_[side]; }
  // Something will happen without anybody's doing.
  bool is_active() const;

  // A bot has just forfeited here, and the game goes on if its side is handed over. Any other
  // result is final until it is undone.
  bool forfeit_is_open() const { return last_turn_was_forfeited_ && outcome(); }

  // With its players, and its clock as it was last stopped.
  GameRecord record() const;
  std::string name(Side side) const { return lineup_.name(side, session_.record()); }
  TableState state() const;

  // Each of the following throws Conflict or InputError before it changes anything.
  void play(Move move);
  void resign(Side side);
  void undo();
  void redo();
  void seat(Side side, const Occupant& occupant);
  void set_mode(Mode mode);
  void set_tempo(const Tempo& tempo) { tempo_ = tempo; }

  void make_offer(Proposal proposal, Side side);
  // The side that has made it can only take it back. A rematch is the caller's to set up.
  void answer_offer(Proposal proposal, Side side, bool accepts);

  // Variations. The game has the table's start, and its new moves are credited to `authors`.
  NodeId add_line(const Game& game, const BySide<std::string>& authors);
  Annotation& annotate(NodeId node) { return session_.record_to_edit().tree.annotate(node); }
  void remove_line(NodeId first);
  // Puts the node's variation in the place of the line that it leaves, which may be the main line.
  void promote(NodeId node);
  // Takes the game itself there.
  void play_on_from(NodeId node);

  // The bots. `terms` are nothing until one is ready; in `fill`, a person's are the engine's.
  void set_terms(Side side, const std::optional<BotTerms>& terms) { terms_[side] = terms; }
  const std::optional<BotOrder>& order() const { return order_; }
  void note_thinking(std::optional<Duration> since) { running_since_ = since; }
  void take_reply(const MoveReply& reply) { judge(reply); }

  void set_time(Duration now) { now_ = std::max(now_, now); }
  // Lets a flag fall, or gives an order. Returns when to call it again at the latest.
  Duration advance();
  // Ends the turn in progress, so that the record has a person's clock as it stands.
  void stop_turn();

 private:
  // Where the main line has ended before, and how.
  struct Ending {
    NodeId node;
    std::optional<Outcome> outcome;
  };

  bool is_persons_turn(std::size_t ply) const;
  Mode resting_mode() const { return only_bots() ? Mode::paused : Mode::play; }
  bool would_run() const;
  void require_unfinished() const;
  void require_no_guest() const;
  void go_to(const Ending& ending);
  void remember(const Ending& present);
  void change_course(const Ending& ending);
  void keep_opening();
  void update_limits();
  void judge(const MoveReply& reply);
  void give_order();
  void stop_clock();
  void begin_turn();
  void after_jump();

  std::optional<TimeControl> control_;
  GameSession session_;
  Lineup lineup_;
  std::optional<Ending> undone_;  // Where Redo leads.
  // Main lines that others have replaced, the latest last. One that is promoted gets its result
  // back.
  std::vector<Ending> former_;
  std::size_t opening_moves_;
  Mode mode_ = Mode::paused;
  bool stays_paused_ = false;  // Somebody wants that, and it is not just two bots waiting.
  bool last_turn_was_forfeited_ = false;
  Tempo tempo_;
  std::optional<Offer> offer_;
  BySide<bool> is_awaited_;
  std::int64_t revision_ = 0;

  Duration now_;
  Duration turn_began_{};
  std::optional<Duration> running_since_;
  BySide<std::optional<BotTerms>> terms_;
  std::optional<BotOrder> order_;
  std::uint64_t orders_ = 0;
};

}  // namespace amazons::host
