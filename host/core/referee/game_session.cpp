#include "core/referee/game_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/legality.hpp>
#include <utility>

namespace amazons::host {

GameSession::GameSession(GameRecord record, const std::optional<TimeControl>& control)
    : record_(std::move(record)), control_(control) {
  settle_clocks();
  if (record_.clock) spent_ = record_.clock->turn;
  end_if_no_move();
}

GameSession::GameSession(const Game& opening, const BySide<PlayerLimits>& limits, bool adjudicates)
    : GameSession(GameRecord{.tree = GameTree(opening)}) {
  limits_ = limits;
  adjudicates_ = adjudicates;
}

// For the moves of the main line that were not played in this session.
void GameSession::settle_clocks() {
  Side side = game().start().to_move();
  for (std::size_t i = 0; i < record_.length(); ++i, side = opponent(side)) {
    const NodeId node = record_.tree.main_node(i + 1);
    Clocks clocks = clocks_at(record_.tree.parent(node));
    if (const auto& time = record_.tree.note(node).time; time && control_) {
      clocks[side] = clocks[side].value_or(control_->base) - *time + control_->increment;
    }
    if (control_ || node >= clocks_.size()) clocks_at(node) = clocks;
  }
}

GameSession::Clocks& GameSession::clocks_at(NodeId node) {
  if (node >= clocks_.size()) clocks_.resize(node + 1);
  return clocks_[node];
}

Duration GameSession::clock_of(Side side) const {
  const Duration at_last_move =
      clocks_[record_.tree.end()][side].value_or(limits_[side].tc.value().base);
  return side == to_move() ? at_last_move - spent_ : at_last_move;
}

std::optional<Duration> GameSession::time_left(Side side) const {
  if (!limits_[side].tc) return std::nullopt;
  return is_lost_on_time() && side == to_move() ? Duration(0)
                                                : std::max(clock_of(side), Duration(0));
}

MoveRequest GameSession::request() const {
  const PlayerLimits& limits = limits_[to_move()];
  const Duration margin = limits.margin.value_or(kDefaultMargin);
  MoveRequest request{game(),
                      {.nodes = limits.nodes, .depth = limits.depth},
                      limits.timeout.value_or(kDefaultTimeout),
                      limits.clock.value_or(ClockKind::wall)};
  if (limits.movetime) {
    const bool is_first = game().moves().size() < moves_given_ + 2;
    const Milliseconds movetime =
        is_first ? limits.first_movetime.value_or(*limits.movetime) : *limits.movetime;
    request.search.movetime = movetime.count();
    request.allowed = movetime + margin;
  } else if (limits.tc) {
    for (const Side side : kSides) {
      // Engines expect both clocks, so an opponent without one is given this player's.
      const Side timed = limits_[side].tc ? side : to_move();
      request.search.clock[side] = std::max<std::int64_t>(whole_ms(clock_of(timed)), 1);
      request.search.increment[side] = limits_[timed].tc.value_or(TimeControl{}).increment.count();
    }
    request.allowed = clock_of(to_move()) + margin;
  } else if (!limits.limits_search() || limits.keeps_default_time) {
    request.search.movetime = kDefaultMovetime.count();
  }
  return request;
}

void GameSession::judge(const MoveReply& reply) {
  const Side side = to_move();
  const Duration allowed = request().allowed;
  const auto& move = reply.answer.move;
  if (reply.forfeit) {
    declare_loss(side, *reply.forfeit);
  } else if (reply.used > allowed) {
    declare_loss(side, Reason::time,
                 fmt::format("took {} ms; {} ms were allowed.{}",
                             std::chrono::ceil<Milliseconds>(reply.used).count(), whole_ms(allowed),
                             describe_cpu(reply.cpu)));
  } else if (!move) {
    declare_loss(side, Reason::resign, "");
  } else if (const auto cause = why_illegal(game().position(), *move)) {
    declare_loss(side, Reason::illegal_move,
                 fmt::format("played {}, but {}. The position was {}", to_string(*move), *cause,
                             to_fen(game().position())));
  } else {
    play(reply);
  }
}

void GameSession::play(const MoveReply& reply) {
  const Side side = to_move();
  Clocks clocks = clocks_[record_.tree.end()];
  if (const auto& control = limits_[side].tc) {
    // A clock below zero is a debt on the margin.
    const Duration left = clock_of(side) - reply.used;
    const bool is_forgiven = limits_[side].margin_is_for_each_move && !reply.answer.kept_running;
    const Duration least = is_forgiven ? std::min(clock_of(side), Duration(0)) : left;
    clocks[side] = std::max(left, least) + control->increment;
  }
  const NodeId node = record_.tree.play(reply.answer.move.value());
  clocks_at(node) = clocks;
  // A move that was undone and is made again keeps its score.
  MoveNote& note = record_.tree.note(node);
  note = {std::exchange(spent_, {}) + reply.used,
          reply.answer.score ? reply.answer.score : note.score};
  end_if_no_move();
  if (adjudicates_ && !over()) end_if_agreed();
}

void GameSession::reset_clock(Side side) {
  for (Clocks& clocks : clocks_) clocks[side].reset();
  if (side == to_move()) spent_ = {};
}

void GameSession::go_to(NodeId node) {
  if (node != record_.tree.end() || is_lost_on_time()) spent_ = {};
  record_.tree.end_main_line_at(node);
  settle_clocks();
  record_.outcome.reset();
  end_if_no_move();
}

void GameSession::declare_loss(Side loser, Reason reason, std::string cause) {
  record_.outcome = Outcome{opponent(loser), reason, {std::move(cause)}};
}

void GameSession::declare_loss(Side loser, const Forfeit& forfeit) {
  record_.outcome = Outcome{opponent(loser), forfeit.reason(), forfeit.failure()};
}

void GameSession::end_if_no_move() {
  if (!game().position().has_move()) declare_loss(to_move(), Reason::no_moves, "");
}

void GameSession::end_if_agreed() {
  if (record_.length() < 2) return;
  const Score last = last_note().score.value_or(Score{});
  const Score before = record_.tree.main_note(record_.length() - 2).score.value_or(Score{});
  if (!last.proven || !before.proven || (last.value > 0) == (before.value > 0)) return;
  declare_loss(last.value > 0 ? to_move() : opponent(to_move()), Reason::adjudicated, "");
}

}  // namespace amazons::host
