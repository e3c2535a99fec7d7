#include "referee/trial.hpp"

#include <fmt/core.h>

#include <amazons/random.hpp>

#include "process/interrupt.hpp"
#include "process/locked_file.hpp"

namespace amazons::host {

TrialResult play_trial(Player& player, const Entrant& entrant, const Trial& trial) {
  std::optional<FolderLock> lock;
  if (entrant.in_place) lock.emplace(entrant.program.folder);
  Referee referee(trial.opening, {trial.allowance, trial.allowance});
  Random random(static_cast<std::uint64_t>(trial.side));
  try {
    begin_game(player, entrant.spec, random.next());
  } catch (const Forfeit& forfeit) {
    referee.declare_loss(trial.side, forfeit.reason(), forfeit.what());
  }

  TrialResult result;
  Monitor unwatched;
  const Instant end = Clock::now() + trial.longest;
  while (!referee.over() && result.moves < trial.most_moves && Clock::now() < end) {
    throw_if_interrupted();
    if (referee.to_move() != trial.side) {
      referee.judge({.answer = {random_move(referee.game().position(), random)}});
      continue;
    }
    const Reply reply = ask(player, referee.question(), unwatched);
    referee.judge(reply);
    ++result.moves;
    result.slowest = std::max(result.slowest, reply.used);
  }

  const auto& outcome = referee.record().outcome;
  if (!outcome || outcome->winner == trial.side) return result;
  result.resigned = outcome->reason == Reason::resign;
  if (is_fault(outcome->reason)) {
    result.fault = fmt::format("{} at move {}: {}", name_of(outcome->reason),
                               referee.game().moves().size() + 1, outcome->detail);
    player.discard();
  }
  return result;
}

std::optional<Position> home_board(const Identity& identity) {
  for (const NamedStart& named : kNamedStarts) {
    if (Position start = parse_fen(named.fen); identity.can_play(start)) return start;
  }
  return std::nullopt;
}

std::optional<std::string> first_fault(Player& player, const Entrant& entrant) {
  const auto start = home_board(player.identity());
  if (!start) return "its 'id boards' names none of 10x10, 8x8 and 6x6.";
  for (const Side side : kSides) {
    const Trial trial{Game(*start), side, allowance_for(entrant, {}), 1};
    if (auto fault = play_trial(player, entrant, trial).fault) return fault;
  }
  return std::nullopt;
}

}  // namespace amazons::host
