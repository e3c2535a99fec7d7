#include "runner/worker.hpp"

#include "core/base/errors.hpp"
#include "core/tournament/openings.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

PlayedGame Worker::play(const ScheduledGame& scheduled, GameObserver& observer) {
  arrange_seats(scheduled);
  BySide<PlayerLimits> limits;
  for (const Side side : kSides) {
    if (const auto& prepared = players_[scheduled.entries[side]]) {
      limits[side] = limits_for(prepared->spec);
    }
  }
  GameSession session(opening_of(plan_, scheduled.opening), limits, plan_.adjudicate);
  for (const Side side : kSides) {
    const Entry& entry = plan_.entries[scheduled.entries[side]];
    if (entry.can_start || session.over()) continue;
    session.declare_loss(side, Reason::crash, "cannot start: " + entry.problem);
  }
  for (const Side side : kSides) {
    try {
      if (!session.over()) get_ready(side, scheduled);
    } catch (const Forfeit& forfeit) {
      throw_if_interrupted();
      session.declare_loss(side, forfeit.reason(), forfeit.what());
    }
  }
  play_game(session, {seats_.white.player.get(), seats_.black.player.get()}, observer);

  PlayedGame game{session.record()};
  game.record.id = scheduled.id;
  game.record.round = scheduled.round;
  game.record.revision = plan_.revision;
  for (const Side side : kSides) {
    game.record.names[side] = plan_.entries[scheduled.entries[side]].name;
    finish_game(game, side);
  }
  return game;
}

void Worker::arrange_seats(const ScheduledGame& scheduled) {
  if (seats_.white.entry == scheduled.entries.black ||
      seats_.black.entry == scheduled.entries.white) {
    std::swap(seats_.white, seats_.black);
  }
  for (const Side side : kSides) {
    if (seats_[side].entry != scheduled.entries[side])
      seats_[side] = {scheduled.entries[side], nullptr};
  }
}

void Worker::get_ready(Side side, const ScheduledGame& scheduled) {
  Seat& seat = seats_[side];
  const PreparedPlayer& prepared = *players_[seat.entry];
  if (!seat.player) {
    seat.player = make_player(prepared);
    try {
      connect_player(*seat.player, prepared.spec);
    } catch (const InputError& error) {
      throw Forfeit(Reason::protocol, error.what());
    }
  }
  begin_game(*seat.player, prepared.spec, seed_of(plan_, scheduled.id, side));
}

void Worker::finish_game(PlayedGame& game, Side side) {
  Seat& seat = seats_[side];
  if (!seat.player) return;
  const bool at_fault = game.record.outcome->is_forfeit_by(side);
  if (at_fault) seat.player->discard();
  if (const auto cpu = seat.player->cpu_time()) {
    game.record.cpu[side] = std::max(*cpu - seat.cpu_counted, Duration());
    seat.cpu_counted += Milliseconds(whole_ms(*game.record.cpu[side]));
  }
  const fs::path log = logs_.keep(game.record, side, seat.entry, *seat.player);
  if (!at_fault) return;
  game.forfeit_log = log;
  seat = {seat.entry, nullptr};
}

}  // namespace amazons::host
