// How a turn at a table passes: waiting for a person or a bot, and telling the session.
#include <algorithm>

#include "core/table/table.hpp"

namespace amazons::host {
namespace {

constexpr Milliseconds kDelayAfterPerson{350};  // Their own move is still being drawn.
constexpr Milliseconds kMovetimeForFilling{100};
constexpr int kMovesToSaveTimeFor = 20;

}  // namespace

// Seats change hands, and a bot's own limits are known only once it has started. The game's clock,
// if it has one, replaces a bot's own time.
void Table::update_limits() {
  const BotTerms of_person{{.margin = Milliseconds(0), .timeout = kForever}};
  for (const Side side : kSides) {
    const bool is_bot = !is_person(side) || (mode_ == Mode::fill && side == to_move());
    const BotTerms terms = is_bot ? terms_[side].value_or(of_person) : of_person;
    session_.set_limits(side, terms.limits.overridden_by({.tc = control_}));
  }
}

std::optional<Duration> Table::time_left(Side side) const {
  const auto left = session_.time_left(side);
  return left && side == to_move() ? std::max(*left - time_running(), Duration(0)) : left;
}

bool Table::is_active() const {
  if (outcome() || mode_ == Mode::paused) return false;
  return awaits_person() ? control_ && clock_runs() : true;
}

void Table::judge(const MoveReply& reply) {
  const Side side = to_move();
  const bool by_bot = !awaits_person();
  const NodeId before = tree().end();
  running_since_.reset();  // The reply has that time.
  if (reply.forfeit) session_.spend(reply.used);
  session_.judge(reply);
  keep_opening();
  if (tree().end() != before) lineup_.credit(tree().end(), occupant(side).name);
  if (outcome()) lineup_.credit_result();
  if (undone_ && (!can_redo() || end_of_undone() == tree().end())) {
    // Playing on from where a result was taken back ends that result. Playing otherwise does not.
    if (!tree().is_on_main_line(undone_->node)) remember(*undone_);
    undone_.reset();
  }
  is_awaited_[side] = false;
  const bool flag_fell = session_.is_lost_on_time() && control_;
  last_turn_was_forfeited_ =
      by_bot && outcome() && is_fault(outcome().value().reason) && !flag_fell;
  begin_turn();
  if (mode_ == Mode::step || (mode_ == Mode::fill && outcome())) mode_ = resting_mode();
}

Duration Table::advance() {
  update_limits();
  const Duration never = now_ + kForever;
  if (outcome() || mode_ == Mode::paused || order_) return never;
  if (awaits_person()) {
    if (control_ && is_awaited_[to_move()]) return never;
    if (!running_since_) running_since_ = now_;
    const Duration left = session_.request().allowed - time_running();
    if (left >= Duration(0)) return now_ + left;
    judge({.used = time_running()});
    return never;
  }
  const Duration delay = only_bots() ? tempo_.delay : std::min(tempo_.delay, kDelayAfterPerson);
  if (mode_ == Mode::play && now_ < turn_began_ + delay) return turn_began_ + delay;
  if (terms_[to_move()]) give_order();
  return never;
}

void Table::give_order() {
  MoveRequest request = session_.request();
  const auto& [own, level] = terms_[to_move()].value();
  auto movetime = level;
  if (!movetime) movetime = control_ || own.limits_search() ? own.movetime : tempo_.think;
  if (movetime) {
    if (mode_ == Mode::fill) movetime = std::min(*movetime, kMovetimeForFilling);
    if (const auto left = time_left(to_move())) {
      movetime = std::min(*movetime, Milliseconds(whole_ms(*left) / kMovesToSaveTimeFor + 1));
    }
    request.search = {.movetime = movetime->count(),
                      .nodes = request.search.nodes,
                      .depth = request.search.depth};
  }
  order_ = {++orders_, request.search, request.allowed};
}

// The clock stays as it is shown, whoever is to move.
void Table::stop_clock() {
  session_.spend(time_running());
  running_since_.reset();
}

// A bot's search is thrown away, and its time with it. A person's time stays spent.
void Table::stop_turn() {
  if (!order_) stop_clock();
  running_since_.reset();
  order_.reset();
}

void Table::begin_turn() {
  stop_turn();
  offer_.reset();
  turn_began_ = now_;
}

}  // namespace amazons::host
