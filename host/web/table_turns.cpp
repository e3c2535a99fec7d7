// How a turn at the table passes: the question, the clock and the referee's verdict.
#include <algorithm>

#include "web/table.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kDelayAfterPerson{350};  // Their own move is still being drawn.
constexpr Milliseconds kPaceForFilling{100};
constexpr int kMovesToSaveTimeFor = 20;

Instant never() { return Clock::now() + kForever; }

}  // namespace

const Seat& Table::mover() const {
  return mode_ == Mode::fill && is_person(to_move()) ? adviser_ : seats_[to_move()];
}

// Players can change between any two moves, so each turn gets a referee with the present terms.
Referee Table::referee() const {
  BySide<Allowance> allowances;
  for (const Side side : kSides) {
    const Seat& seat = side == to_move() ? mover() : seats_[side];
    Allowance& allowance = allowances[side] = seat.allowance(sheet_.line().control);
    if (const auto& left = sheet_.clocks()[side]; left && allowance.tc) {
      allowance.tc->base = Milliseconds(whole_ms(*left));
    }
  }
  return {sheet_.record().game, allowances};
}

Duration Table::time_used() const {
  const auto since = question_posed_ ? mover().status().thinking_since : person_since_;
  return person_used_ + (since ? Clock::now() - *since : Duration(0));
}

bool Table::clock_runs() const {
  return question_posed_ ? mover().status().thinking_since.has_value() : person_since_.has_value();
}

std::optional<Duration> Table::time_left(Side side) const {
  const auto control = seats_[side].allowance(sheet_.line().control).tc;
  if (!control) return std::nullopt;
  const auto& outcome = sheet_.record().outcome;
  if (outcome && outcome->reason == Reason::time && outcome->winner != side) return Duration(0);
  const Duration left = sheet_.clocks()[side].value_or(control->base);
  return std::max(side == to_move() ? left - time_used() : left, Duration(0));
}

void Table::judge(const Reply& reply) {
  const Side side = to_move();
  Referee judged = referee();
  judged.judge(reply);
  Scoresheet::Clocks clocks = sheet_.clocks();
  if (time_left(side)) clocks[side] = judged.clock(side);
  sheet_.name(side, seats_[side].candidate().description().name);
  sheet_.write(judged, clocks);
  begin_turn();
  if (mode_ == Mode::step || (mode_ == Mode::fill && sheet_.over())) mode_ = resting_mode();
}

Instant Table::advance() {
  if (awaits_hint_) {
    const auto reply = adviser_.bot()->take_reply();
    awaits_hint_ = !reply && !adviser_.status().problem;
    if (reply) hint_ = reply->answer.move;
  }
  if (sheet_.over() || mode_ == Mode::paused) return never();
  return awaits_person() ? await_person() : await_bot();
}

Instant Table::await_person() {
  if (!person_since_) person_since_ = Clock::now();
  const Duration left = referee().question().allowed - time_used();
  if (left >= Duration(0)) return Clock::now() + left;
  judge({.used = time_used()});
  return never();
}

Instant Table::await_bot() {
  if (question_posed_) {
    const auto reply = mover().bot()->take_reply();
    if (!reply) return never();
    judge(*reply);
    return advance();
  }
  const Duration delay = only_bots() ? tempo_.delay : std::min(tempo_.delay, kDelayAfterPerson);
  if (mode_ == Mode::play && Clock::now() < turn_began_ + delay) return turn_began_ + delay;
  if (mover().status().allowance) pose_question();
  return never();
}

void Table::pose_question() {
  person_used_ = {};  // A bot that takes over gets the whole turn.
  const Referee asking = referee();
  Question question = asking.question();
  if (auto pace = mover().pace(sheet_.line().control, tempo_.think)) {
    if (mode_ == Mode::fill) pace = std::min(*pace, kPaceForFilling);
    if (const auto left = time_left(to_move())) {
      pace = std::min(*pace, Milliseconds(whole_ms(*left) / kMovesToSaveTimeFor + 1));
    }
    question.limits = {.movetime = pace->count(), .nodes = question.limits.nodes};
  }
  mover().bot()->pose(question);
  question_posed_ = true;
}

// A bot's search is thrown away, and its time with it. A person's time stays spent.
void Table::stop_turn() {
  if (person_since_) person_used_ += Clock::now() - *person_since_;
  person_since_.reset();
  for (const Seat* seat : {&seats_.white, &seats_.black, &adviser_}) {
    if (seat->bot() != nullptr) seat->bot()->cancel();
  }
  question_posed_ = false;
  awaits_hint_ = false;
}

void Table::begin_turn() {
  stop_turn();
  person_used_ = {};
  hint_.reset();
  turn_began_ = Clock::now();
}

}  // namespace amazons::host
