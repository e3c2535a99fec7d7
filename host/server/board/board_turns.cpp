// How a turn at the board passes: the question, the clock and the referee's verdict.
#include <algorithm>

#include "server/board/board.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kDelayAfterPerson{350};  // Their own move is still being drawn.
constexpr Milliseconds kMovetimeForFilling{100};
constexpr int kMovesToSaveTimeFor = 20;

Instant never() { return Clock::now() + kForever; }

}  // namespace

const Seat& Board::mover() const {
  return mode_ == Mode::fill && is_person(to_move()) ? hint_engine_ : seats_[to_move()];
}

// Players can change between any two moves, so each turn gets a referee with the present terms.
GameSession Board::session() const {
  BySide<PlayerLimits> limits;
  for (const Side side : kSides) {
    const Seat& seat = side == to_move() ? mover() : seats_[side];
    PlayerLimits& own = limits[side] = seat.limits(history_.line().control);
    if (const auto& left = history_.clocks()[side]; left && own.tc) {
      own.tc->base = Milliseconds(whole_ms(*left));
    }
  }
  return {history_.record().game, limits};
}

Duration Board::time_used() const {
  const auto since = move_requested_ ? mover().status().thinking_since : person_since_;
  return person_used_ + (since ? Clock::now() - *since : Duration(0));
}

bool Board::clock_runs() const {
  return move_requested_ ? mover().status().thinking_since.has_value() : person_since_.has_value();
}

std::optional<Duration> Board::time_left(Side side) const {
  const auto control = seats_[side].limits(history_.line().control).tc;
  if (!control) return std::nullopt;
  const auto& outcome = history_.record().outcome;
  if (outcome && outcome->reason == Reason::time && outcome->winner != side) return Duration(0);
  const Duration left = history_.clocks()[side].value_or(control->base);
  return std::max(side == to_move() ? left - time_used() : left, Duration(0));
}

void Board::judge(const MoveReply& reply) {
  const Side side = to_move();
  GameSession judged = session();
  judged.judge(reply);
  GameHistory::Clocks clocks = history_.clocks();
  if (time_left(side)) clocks[side] = judged.clock(side);
  history_.name(side, seats_[side].item().description().name);
  history_.write(judged, clocks);
  begin_turn();
  if (mode_ == Mode::step || (mode_ == Mode::fill && history_.over())) mode_ = resting_mode();
}

Instant Board::advance() {
  if (awaits_hint_) {
    const auto reply = hint_engine_.bot()->take_reply();
    awaits_hint_ = !reply && !hint_engine_.status().problem;
    if (reply) hint_ = reply->answer.move;
  }
  if (history_.over() || mode_ == Mode::paused) return never();
  return awaits_person() ? await_person() : await_bot();
}

Instant Board::await_person() {
  if (!person_since_) person_since_ = Clock::now();
  const Duration left = session().request().allowed - time_used();
  if (left >= Duration(0)) return Clock::now() + left;
  judge({.used = time_used()});
  return never();
}

Instant Board::await_bot() {
  if (move_requested_) {
    const auto reply = mover().bot()->take_reply();
    if (!reply) return never();
    judge(*reply);
    return advance();
  }
  const Duration delay = only_bots() ? tempo_.delay : std::min(tempo_.delay, kDelayAfterPerson);
  if (mode_ == Mode::play && Clock::now() < turn_began_ + delay) return turn_began_ + delay;
  if (mover().status().limits) request_move();
  return never();
}

void Board::request_move() {
  person_used_ = {};  // A bot that takes over gets the whole turn.
  const GameSession asking = session();
  MoveRequest request = asking.request();
  if (auto movetime = mover().movetime(history_.line().control, tempo_.think)) {
    if (mode_ == Mode::fill) movetime = std::min(*movetime, kMovetimeForFilling);
    if (const auto left = time_left(to_move())) {
      movetime = std::min(*movetime, Milliseconds(whole_ms(*left) / kMovesToSaveTimeFor + 1));
    }
    request.search = {.movetime = movetime->count(), .nodes = request.search.nodes};
  }
  mover().bot()->go(request);
  move_requested_ = true;
}

// A bot's search is thrown away, and its time with it. A person's time stays spent.
void Board::stop_turn() {
  if (person_since_) person_used_ += Clock::now() - *person_since_;
  person_since_.reset();
  for (const Seat* seat : {&seats_.white, &seats_.black, &hint_engine_}) {
    if (seat->bot() != nullptr) seat->bot()->cancel();
  }
  move_requested_ = false;
  awaits_hint_ = false;
}

void Board::begin_turn() {
  stop_turn();
  person_used_ = {};
  hint_.reset();
  turn_began_ = Clock::now();
}

}  // namespace amazons::host
