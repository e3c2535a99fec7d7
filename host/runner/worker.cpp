#include "runner/worker.hpp"

#include <set>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/tournament/openings.hpp"
#include "os/interrupt.hpp"
#include "os/locked_file.hpp"

namespace amazons::host {

namespace {

constexpr int kFirstGamesLogged = 10;
constexpr int kMostForfeitsLogged = 1000;

bool forfeited(const GameRecord& game, Side side) {
  return game.outcome->winner != side && is_fault(game.outcome->reason);
}

}  // namespace

fs::path GameLogs::keep(const GameRecord& game, Side side, std::size_t entry, Player& player) {
  const bool early = counts_[entry].games++ < kFirstGamesLogged;
  const bool forfeit = forfeited(game, side) && counts_[entry].forfeits++ < kMostForfeitsLogged;
  if (!early && !forfeit) return {};
  const PlayerLogs logs = player.logs();
  if (!forfeit && logs.errors.empty()) return {};
  fs::path file = folder_ / "logs" / safe_file_name(game.names[side]) /
                  fmt::format("game-{}-{}.log", game.id, to_string(side));
  write_file(file,
             printable(fmt::format("== stderr\n{}\n== transcript: > to the player, < from it\n{}",
                                   logs.errors, logs.transcript)));
  return file;
}

PlayedGame Worker::play(const ScheduledGame& scheduled, GameObserver& observer) {
  arrange_seats(scheduled);
  BySide<PlayerLimits> limits;
  std::set<fs::path> shared_folders;  // Sorted, so that two games cannot wait for each other.
  for (const Side side : kSides) {
    const auto& prepared = contestants_[scheduled.entries[side]].prepared;
    if (prepared) limits[side] = limits_for(*prepared, {});
    if (prepared && prepared->in_place)
      shared_folders.insert(path_key(prepared->program.folder.string()));
  }
  const std::vector<FolderLock> locks(shared_folders.begin(), shared_folders.end());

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
  play_out(session, {seats_.white.player.get(), seats_.black.player.get()}, observer);

  PlayedGame game{session.record()};
  game.record.id = scheduled.id;
  game.record.round = scheduled.round;
  game.record.revision = plan_.revision;
  for (const Side side : kSides) {
    game.record.names[side] = plan_.entries[scheduled.entries[side]].name;
    settle(game, side);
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
  const PreparedPlayer& prepared = *contestants_[seat.entry].prepared;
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

void Worker::settle(PlayedGame& game, Side side) {
  Seat& seat = seats_[side];
  if (!seat.player) return;
  const bool at_fault = forfeited(game.record, side);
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
