#include "referee/referee.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <amazons/legality.hpp>

#include "process/interrupt.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kDefaultMovetime{100};
constexpr Milliseconds kDefaultMargin{200};
constexpr Milliseconds kMarginForStartingAnew{2000};
constexpr Milliseconds kDefaultTimeout{60'000};

// Pausing a process costs more than a whole quick move, and a quick move has no time to steal. So
// the idle player is paused if the mover was slow last time, or once it turns out to be now.
constexpr Milliseconds kWorthPausing{1};

class TurnMonitor : public Monitor {
 public:
  TurnMonitor(Spectator& spectator, Player& idle) : spectator_(spectator), idle_(idle) {}

  bool should_stop() override {
    spectator_.poll();
    if (Clock::now() > start_ + kWorthPausing) idle_.pause();
    return false;
  }

 private:
  Spectator& spectator_;
  Player& idle_;
  Instant start_ = Clock::now();
};

}  // namespace

Allowance allowance_for(const Entrant& entrant, const Allowance& run) {
  Allowance allowance = run.overridden_by(entrant.spec.allowance);
  if (!allowance.margin && is_foreign(entrant.spec.kind)) {
    allowance.margin = kMarginForStartingAnew;
  }
  return allowance;
}

Reply ask(Player& player, const Question& question, Monitor& monitor) {
  Reply reply;
  const Instant start = Clock::now();
  try {
    reply.answer = player.choose(question, monitor);
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();  // A batch system signals the bots too, which is no fault of theirs.
    reply.forfeit = forfeit;
  }
  reply.used = Clock::now() - start;
  return reply;
}

Referee::Referee(const Game& opening, const BySide<Allowance>& allowances, bool adjudicates)
    : record_{.game = opening, .notes = std::vector<MoveNote>(opening.moves().size())},
      allowances_(allowances),
      adjudicates_(adjudicates) {
  for (const Side side : kSides) clocks_[side] = allowances_[side].tc.value_or(GameClock{}).base;
  end_if_no_move();
}

Question Referee::question() const {
  const Allowance& allowance = allowances_[to_move()];
  const Duration margin = allowance.margin.value_or(kDefaultMargin);
  Question question{
      game(), {.nodes = allowance.nodes}, allowance.timeout.value_or(kDefaultTimeout)};
  if (allowance.movetime) {
    question.limits.movetime = allowance.movetime->count();
    question.allowed = *allowance.movetime + margin;
  } else if (allowance.tc) {
    for (const Side side : kSides) {
      // Engines expect both clocks, so an opponent without one is given this player's.
      const Side timed = allowances_[side].tc ? side : to_move();
      question.limits.clock[side] = std::max<std::int64_t>(whole_ms(clocks_[timed]), 1);
      question.limits.increment[side] =
          allowances_[timed].tc.value_or(GameClock{}).increment.count();
    }
    question.allowed = clocks_[to_move()] + margin;
  } else if (!allowance.nodes) {
    question.limits.movetime = kDefaultMovetime.count();
  }
  return question;
}

void Referee::judge(const Reply& reply) {
  const Side side = to_move();
  const Duration allowed = question().allowed;
  const auto& move = reply.answer.move;
  if (reply.forfeit) {
    declare_loss(side, reply.forfeit->reason(), reply.forfeit->what());
  } else if (reply.used > allowed) {
    declare_loss(
        side, Reason::time,
        fmt::format("took {} ms; {} ms were allowed.",
                    std::chrono::ceil<Milliseconds>(reply.used).count(), whole_ms(allowed)));
  } else if (!move) {
    declare_loss(side, Reason::resign, "");
  } else if (const auto cause = why_illegal(game().position(), *move)) {
    declare_loss(side, Reason::illegal_move,
                 fmt::format("played {}, but {}. The position was {}", to_string(*move), *cause,
                             to_fen(game().position())));
  } else {
    if (const auto& clock = allowances_[side].tc) {
      // The margin forgives a small overrun; it is not a debt.
      clocks_[side] = std::max(clocks_[side] - reply.used, Duration(0)) + clock->increment;
    }
    record_.game.play(*move);
    record_.notes.push_back({reply.used, reply.answer.score});
    end_if_no_move();
    if (adjudicates_ && !over()) end_if_agreed();
  }
}

void Referee::declare_loss(Side loser, Reason reason, std::string detail) {
  record_.outcome = Outcome{opponent(loser), reason, std::move(detail)};
}

void Referee::end_if_no_move() {
  if (!game().position().has_move()) declare_loss(to_move(), Reason::no_moves, "");
}

void Referee::end_if_agreed() {
  const std::vector<MoveNote>& notes = record_.notes;
  if (notes.size() < 2) return;
  const Score last = notes.back().score.value_or(Score{});
  const Score before = notes[notes.size() - 2].score.value_or(Score{});
  if (!last.proven || !before.proven || (last.value > 0) == (before.value > 0)) return;
  declare_loss(last.value > 0 ? to_move() : opponent(to_move()), Reason::adjudicated, "");
}

void play_out(Referee& referee, const BySide<Player*>& players, Spectator& spectator) {
  spectator.on_position(referee.game());
  BySide<Duration> last_used{kForever, kForever};
  while (!referee.over()) {
    throw_if_interrupted();
    spectator.poll();
    const Side side = referee.to_move();
    TurnMonitor monitor(spectator, *players[opponent(side)]);
    if (last_used[side] > kWorthPausing) players[opponent(side)]->pause();
    const Reply reply = ask(*players[side], referee.question(), monitor);
    last_used[side] = reply.used;
    const std::size_t moves = referee.game().moves().size();
    referee.judge(reply);
    if (referee.game().moves().size() > moves) spectator.on_position(referee.game());
  }
}

}  // namespace amazons::host
