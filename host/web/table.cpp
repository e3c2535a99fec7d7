// What people ask of the table. The turns themselves are in table_turns.cpp.
#include "web/table.hpp"

#include <amazons/legality.hpp>

#include "base/errors.hpp"
#include "web/conflict.hpp"
#include "web/walls.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeForHint{700};

}  // namespace

std::int64_t first_serial_number() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

Table::Table(const Roster& roster, const Game& game, const BySide<const Candidate*>& players,
             std::function<void()> on_news)
    : roster_(roster),
      on_news_(std::move(on_news)),
      sheet_(game),
      revision_(first_serial_number()) {
  for (const Side side : kSides) fill_seat(seats_[side], *players[side]);
  after_jump();
}

void Table::play(Move move) {
  require_unfinished();
  if (!awaits_person()) throw Conflict("It is a bot's turn. Wait, or take over its side.");
  if (const auto cause = why_illegal(sheet_.position(), move)) {
    throw InputError("{} is illegal: {}.", to_string(move), *cause);
  }
  judge({.answer = {move}, .used = time_used()});
  mode_ = Mode::play;
  ++revision_;
}

void Table::resign(Side side) {
  require_unfinished();
  if (!is_person(side)) throw Conflict("Only a person can resign. Take over that side first.");
  Referee judged = referee();
  judged.declare_loss(side, Reason::resign, "");
  sheet_.write(judged, sheet_.clocks());
  after_jump();
}

bool Table::is_persons_turn(std::size_t ply) const {
  const Side first = sheet_.record().game.start().to_move();
  return is_person(ply % 2 == 0 ? first : opponent(first));
}

bool Table::can_undo() const {
  return sheet_.ply() > 0 || (sheet_.over() && sheet_.position().has_move());
}

void Table::undo() {
  if (!can_undo()) throw Conflict("There is no move to undo.");
  std::size_t ply = sheet_.ply();
  // A resignation or a forfeit is a step of its own.
  if (!sheet_.over() || !sheet_.position().has_move()) --ply;
  const bool a_bot_would_answer = !only_bots() && !is_persons_turn(ply);
  const bool takes_back_resignation =
      sheet_.over() && sheet_.record().outcome->reason == Reason::resign;
  if (a_bot_would_answer && !takes_back_resignation && ply > 0) --ply;
  sheet_.go_to(ply);
  after_jump();
  // At the very start it would at once play over the moves that can be redone.
  if (!awaits_person() && !takes_back_resignation) mode_ = Mode::paused;
}

void Table::redo() {
  if (!sheet_.can_redo()) throw Conflict("There is no move to redo.");
  std::size_t ply = sheet_.ply() + 1;
  if (!only_bots() && !is_persons_turn(ply)) ++ply;
  if (ply >= sheet_.length()) {
    sheet_.go_to_end();
  } else {
    sheet_.go_to(ply);
  }
  after_jump();
}

void Table::play_on_from(std::size_t ply) {
  sheet_.go_to(ply);
  after_jump();
}

void Table::begin(const GameRecord& record, const std::optional<GameClock>& control) {
  sheet_.replace({record, control});
  seat_for_new_game();
}

void Table::restore(std::size_t number) {
  if (!sheet_.restore(number)) throw Conflict("That game is no longer in the list. Open it again.");
  seat_for_new_game();
}

void Table::seat_for_new_game() {
  for (const Side side : kSides) fill_seat(seats_[side], seats_[side].candidate());
  adviser_.vacate();
  ++serial_;
  after_jump();
  // A game that has been opened is looked at first, and played on only when asked.
  if (sheet_.ply() > 0 && !awaits_person()) mode_ = Mode::paused;
}

void Table::give_seat(Side side, const Candidate& candidate) {
  const bool had_only_bots = only_bots();
  if (side == to_move() || mode_ == Mode::fill) stop_turn();
  fill_seat(seats_[side], candidate);
  if (!sheet_.line().control) sheet_.reset_clock(side);
  if (!had_only_bots || !only_bots()) mode_ = resting_mode();
  if (mode_ == Mode::paused) stop_turn();

  const auto& outcome = sheet_.record().outcome;
  if (outcome && is_fault(outcome->reason) && outcome->winner != side) {
    sheet_.go_to(sheet_.ply());
    begin_turn();
    ++revision_;
  }
}

void Table::set_mode(Mode mode) {
  if (mode != Mode::paused) require_unfinished();
  if (mode == Mode::step && is_person(to_move())) {
    throw Conflict("It is a person's turn. Make the move, or give that side to a bot.");
  }
  if (mode == Mode::end && !only_bots()) {
    throw Conflict("A person is playing. Give both sides to bots first.");
  }
  if (mode == Mode::fill && !walled_apart(sheet_.position())) {
    throw Conflict("The sides are not walled apart yet. Play on.");
  }
  if (mode == Mode::paused || mode == Mode::fill || mode_ == Mode::fill) stop_turn();
  if (mode == Mode::fill) call_adviser();
  mode_ = mode;
}

void Table::ask_hint() {
  require_unfinished();
  if (mode_ == Mode::fill) throw Conflict("The game is being played out. Pause it first.");
  call_adviser();
  adviser_.bot()->pose({sheet_.record().game, {.movetime = kTimeForHint.count()}});
  awaits_hint_ = true;
  hint_.reset();
}

void Table::require_unfinished() const {
  if (sheet_.over()) throw Conflict("The game is over. Undo a move, or start a new game.");
}

void Table::fill_seat(Seat& seat, const Candidate& candidate) {
  seat.fill(candidate, sheet_.record().game.start(), on_news_);
}

void Table::call_adviser() {
  if (adviser_.bot() == nullptr || adviser_.status().problem) {
    fill_seat(adviser_, roster_.adviser());
  }
}

void Table::after_jump() {
  begin_turn();
  mode_ = resting_mode();
  ++revision_;
}

}  // namespace amazons::host
