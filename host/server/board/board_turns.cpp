// How a turn at the board passes: waiting for a person or a bot, and telling the session.
#include <algorithm>

#include "os/clock.hpp"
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

// Seats change hands, and a bot's own limits are known only once it has started.
void Board::update_limits() {
  for (const Side side : kSides) {
    const Seat& seat = side == to_move() ? mover() : seats_[side];
    history_.set_limits(side, seat.limits(history_.line().control));
  }
}

Duration Board::time_used() const {
  const auto since = move_requested_ ? mover().status().thinking_since : person_since_;
  return person_used_ + (since ? Clock::now() - *since : Duration(0));
}

bool Board::clock_runs() const {
  return move_requested_ ? mover().status().thinking_since.has_value() : person_since_.has_value();
}

std::optional<Duration> Board::time_left(Side side) const {
  const auto left = history_.session().time_left(side);
  return left && side == to_move() ? std::max(*left - time_used(), Duration(0)) : left;
}

void Board::judge(const MoveReply& reply) {
  history_.play_on([&](GameSession& session) {
    session.set_name(to_move(), seats_[to_move()].item().description().name);
    session.judge(reply);
  });
  begin_turn();
  if (mode_ == Mode::step || (mode_ == Mode::fill && history_.over())) mode_ = resting_mode();
}

Instant Board::advance() {
  update_limits();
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
  const Duration left = history_.session().request().allowed - time_used();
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
  update_limits();
  MoveRequest request = history_.session().request();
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
