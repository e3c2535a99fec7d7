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

Duration Board::time_running() const {
  const auto since = move_requested_ ? mover().status().thinking_since : person_since_;
  return since ? Clock::now() - *since : Duration(0);
}

bool Board::clock_runs() const {
  return move_requested_ ? mover().status().thinking_since.has_value() : person_since_.has_value();
}

std::optional<Duration> Board::time_left(Side side) const {
  const auto left = history_.session().time_left(side);
  return left && side == to_move() ? std::max(*left - time_running(), Duration(0)) : left;
}

void Board::judge(const MoveReply& reply) {
  const bool by_bot = !awaits_person();
  person_since_.reset();  // The reply has that time.
  if (reply.forfeit) history_.spend(reply.used);
  history_.play_on(seated(), [&](GameSession& session) { session.judge(reply); });
  const auto& outcome = history_.record().outcome;
  const bool flag_fell = history_.session().is_lost_on_time() && history_.line().control;
  last_turn_was_forfeited_ = by_bot && outcome && is_fault(outcome->reason) && !flag_fell;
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
  const Duration left = history_.session().request().allowed - time_running();
  if (left >= Duration(0)) return Clock::now() + left;
  judge({.used = time_running()});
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
  update_limits();
  MoveRequest request = history_.session().request();
  if (auto movetime = mover().movetime(history_.line().control, tempo_.think)) {
    if (mode_ == Mode::fill) movetime = std::min(*movetime, kMovetimeForFilling);
    if (const auto left = time_left(to_move())) {
      movetime = std::min(*movetime, Milliseconds(whole_ms(*left) / kMovesToSaveTimeFor + 1));
    }
    request.search = {.movetime = movetime->count(),
                      .nodes = request.search.nodes,
                      .depth = request.search.depth};
  }
  mover().bot()->go(request);
  move_requested_ = true;
  allowed_ = request.allowed;
}

// The clock stays as it is shown, whoever is to move.
void Board::stop_clock() {
  history_.spend(time_running());
  person_since_.reset();
  move_requested_ = false;
}

// A bot's search is thrown away, and its time with it. A person's time stays spent.
void Board::stop_turn() {
  if (person_since_) stop_clock();
  for (const Seat* seat : {&seats_.white, &seats_.black, &hint_engine_}) {
    if (seat->bot() != nullptr) seat->bot()->cancel();
  }
  move_requested_ = false;
  awaits_hint_ = false;
}

void Board::begin_turn() {
  stop_turn();
  hint_.reset();
  turn_began_ = Clock::now();
}

}  // namespace amazons::host
