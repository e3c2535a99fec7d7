#include "players/check/trial.hpp"

#include <fmt/core.h>

#include <amazons/random.hpp>

#include "os/interrupt.hpp"
#include "os/locked_file.hpp"

namespace amazons::host {

TrialResult play_trial(Player& player, const PreparedPlayer& prepared, const Trial& trial) {
  std::optional<FolderLock> lock;
  if (prepared.in_place) lock.emplace(prepared.program.folder);
  GameSession session(trial.opening, {trial.limits, trial.limits});
  Random random(static_cast<std::uint64_t>(trial.side));
  try {
    begin_game(player, prepared.spec, random.next());
  } catch (const Forfeit& forfeit) {
    session.declare_loss(trial.side, forfeit.reason(), forfeit.what());
  }

  TrialResult result;
  SearchMonitor unwatched;
  const Instant end = Clock::now() + trial.longest;
  while (!session.over() && result.moves < trial.most_moves && Clock::now() < end) {
    throw_if_interrupted();
    if (session.to_move() != trial.side) {
      session.judge({.answer = {random_move(session.game().position(), random)}});
      continue;
    }
    const MoveReply reply = ask(player, session.request(), unwatched);
    session.judge(reply);
    ++result.moves;
    result.slowest = std::max(result.slowest, reply.used);
  }

  const auto& outcome = session.record().outcome;
  if (!outcome || outcome->winner == trial.side) return result;
  result.resigned = outcome->reason == Reason::resign;
  if (is_fault(outcome->reason)) {
    result.fault = fmt::format("{} at move {}: {}", name_of(outcome->reason),
                               session.game().moves().size() + 1, outcome->detail);
    player.discard();
  }
  return result;
}

std::optional<Position> preferred_board(const Identity& identity) {
  for (const NamedStart& named : kNamedStarts) {
    if (Position start = parse_fen(named.fen); identity.can_play(start)) return start;
  }
  return std::nullopt;
}

std::optional<std::string> first_fault(Player& player, const PreparedPlayer& prepared) {
  const auto start = preferred_board(player.identity());
  if (!start) return "its 'id boards' names none of 10x10, 8x8 and 6x6.";
  for (const Side side : kSides) {
    const Trial trial{Game(*start), side, limits_for(prepared, {}), 1};
    if (auto fault = play_trial(player, prepared, trial).fault) return fault;
  }
  return std::nullopt;
}

}  // namespace amazons::host
