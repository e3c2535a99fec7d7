#include "players/game_session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <amazons/legality.hpp>

#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kDefaultMovetime{100};
constexpr Milliseconds kDefaultMargin{200};
constexpr Milliseconds kMarginForStartingAnew{2000};
constexpr Milliseconds kDefaultTimeout{60'000};

// Pausing a process costs more than a whole quick move, and a quick move has no time to steal. So
// the idle player is paused if the mover was slow last time, or once it turns out to be now.
constexpr Milliseconds kWorthPausing{1};

class TurnMonitor : public SearchMonitor {
 public:
  TurnMonitor(GameObserver& observer, Player& idle) : observer_(observer), idle_(idle) {}

  bool should_stop() override {
    observer_.poll();
    if (Clock::now() > start_ + kWorthPausing) idle_.pause();
    return false;
  }

 private:
  GameObserver& observer_;
  Player& idle_;
  Instant start_ = Clock::now();
};

}  // namespace

PlayerLimits limits_for(const PreparedPlayer& prepared, const PlayerLimits& run) {
  PlayerLimits limits = run.overridden_by(prepared.spec.limits);
  if (!limits.margin && is_foreign(prepared.spec.kind)) {
    limits.margin = kMarginForStartingAnew;
  }
  return limits;
}

MoveReply ask(Player& player, const MoveRequest& request, SearchMonitor& monitor) {
  MoveReply reply;
  const Instant start = Clock::now();
  try {
    reply.answer = player.choose(request, monitor);
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();  // A batch system signals the bots too, which is no fault of theirs.
    reply.forfeit = forfeit;
  }
  reply.used = Clock::now() - start;
  return reply;
}

GameSession::GameSession(const Game& opening, const BySide<PlayerLimits>& limits, bool adjudicates)
    : record_{.game = opening, .notes = std::vector<MoveNote>(opening.moves().size())},
      limits_(limits),
      adjudicates_(adjudicates) {
  for (const Side side : kSides) clocks_[side] = limits_[side].tc.value_or(TimeControl{}).base;
  end_if_no_move();
}

MoveRequest GameSession::request() const {
  const PlayerLimits& limits = limits_[to_move()];
  const Duration margin = limits.margin.value_or(kDefaultMargin);
  MoveRequest request{game(), {.nodes = limits.nodes}, limits.timeout.value_or(kDefaultTimeout)};
  if (limits.movetime) {
    request.search.movetime = limits.movetime->count();
    request.allowed = *limits.movetime + margin;
  } else if (limits.tc) {
    for (const Side side : kSides) {
      // Engines expect both clocks, so an opponent without one is given this player's.
      const Side timed = limits_[side].tc ? side : to_move();
      request.search.clock[side] = std::max<std::int64_t>(whole_ms(clocks_[timed]), 1);
      request.search.increment[side] = limits_[timed].tc.value_or(TimeControl{}).increment.count();
    }
    request.allowed = clocks_[to_move()] + margin;
  } else if (!limits.nodes) {
    request.search.movetime = kDefaultMovetime.count();
  }
  return request;
}

void GameSession::judge(const MoveReply& reply) {
  const Side side = to_move();
  const Duration allowed = request().allowed;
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
    if (const auto& clock = limits_[side].tc) {
      // The margin forgives a small overrun; it is not a debt.
      clocks_[side] = std::max(clocks_[side] - reply.used, Duration(0)) + clock->increment;
    }
    record_.game.play(*move);
    record_.notes.push_back({reply.used, reply.answer.score});
    end_if_no_move();
    if (adjudicates_ && !over()) end_if_agreed();
  }
}

void GameSession::declare_loss(Side loser, Reason reason, std::string detail) {
  record_.outcome = Outcome{opponent(loser), reason, std::move(detail)};
}

void GameSession::end_if_no_move() {
  if (!game().position().has_move()) declare_loss(to_move(), Reason::no_moves, "");
}

void GameSession::end_if_agreed() {
  const std::vector<MoveNote>& notes = record_.notes;
  if (notes.size() < 2) return;
  const Score last = notes.back().score.value_or(Score{});
  const Score before = notes[notes.size() - 2].score.value_or(Score{});
  if (!last.proven || !before.proven || (last.value > 0) == (before.value > 0)) return;
  declare_loss(last.value > 0 ? to_move() : opponent(to_move()), Reason::adjudicated, "");
}

void play_out(GameSession& session, const BySide<Player*>& players, GameObserver& observer) {
  observer.on_position(session.game());
  BySide<Duration> last_used{kForever, kForever};
  while (!session.over()) {
    throw_if_interrupted();
    observer.poll();
    const Side side = session.to_move();
    TurnMonitor monitor(observer, *players[opponent(side)]);
    if (last_used[side] > kWorthPausing) players[opponent(side)]->pause();
    const MoveReply reply = ask(*players[side], session.request(), monitor);
    last_used[side] = reply.used;
    const std::size_t moves = session.game().moves().size();
    session.judge(reply);
    if (session.game().moves().size() > moves) observer.on_position(session.game());
  }
}

}  // namespace amazons::host
