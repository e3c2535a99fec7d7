#include "tournament/game_table.hpp"

#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "process/interrupt.hpp"
#include "process/locked_file.hpp"
#include "tournament/openings.hpp"

namespace amazons::host {

namespace {

constexpr int kFirstGamesLogged = 10;
constexpr int kMostForfeitsLogged = 1000;

bool forfeited(const GameRecord& game, Side side) {
  return game.outcome->winner != side && is_fault(game.outcome->reason);
}

}  // namespace

fs::path LogKeeper::keep(const GameRecord& game, Side side, std::size_t entry, Player& player) {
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

PlayedGame GameTable::play(const Fixture& fixture, Spectator& spectator) {
  arrange_seats(fixture);
  BySide<Allowance> allowances;
  std::set<fs::path> shared_folders;  // Sorted, so that two games cannot wait for each other.
  for (const Side side : kSides) {
    const auto& entrant = contestants_[fixture.entries[side]].entrant;
    if (entrant) allowances[side] = allowance_for(*entrant, {});
    if (entrant && entrant->in_place)
      shared_folders.insert(path_key(entrant->program.folder.string()));
  }
  const std::vector<FolderLock> locks(shared_folders.begin(), shared_folders.end());

  Referee referee(opening_of(plan_, fixture.opening), allowances, plan_.adjudicate);
  for (const Side side : kSides) {
    const Entry& entry = plan_.entries[fixture.entries[side]];
    if (entry.can_start || referee.over()) continue;
    referee.declare_loss(side, Reason::crash, "cannot start: " + entry.problem);
  }
  for (const Side side : kSides) {
    try {
      if (!referee.over()) get_ready(side, fixture);
    } catch (const Forfeit& forfeit) {
      throw_if_interrupted();
      referee.declare_loss(side, forfeit.reason(), forfeit.what());
    }
  }
  play_out(referee, {seats_.white.player.get(), seats_.black.player.get()}, spectator);

  PlayedGame game{referee.record()};
  game.record.id = fixture.id;
  game.record.round = fixture.round;
  game.record.revision = plan_.revision;
  for (const Side side : kSides) {
    game.record.names[side] = plan_.entries[fixture.entries[side]].name;
    settle(game, side);
  }
  return game;
}

void GameTable::arrange_seats(const Fixture& fixture) {
  if (seats_.white.entry == fixture.entries.black || seats_.black.entry == fixture.entries.white) {
    std::swap(seats_.white, seats_.black);
  }
  for (const Side side : kSides) {
    if (seats_[side].entry != fixture.entries[side])
      seats_[side] = {fixture.entries[side], nullptr};
  }
}

void GameTable::get_ready(Side side, const Fixture& fixture) {
  Seat& seat = seats_[side];
  const Entrant& entrant = *contestants_[seat.entry].entrant;
  if (!seat.player) {
    seat.player = make_player(entrant);
    try {
      connect_player(*seat.player, entrant.spec);
    } catch (const InputError& error) {
      throw Forfeit(Reason::protocol, error.what());
    }
  }
  begin_game(*seat.player, entrant.spec, seed_of(plan_, fixture.id, side));
}

void GameTable::settle(PlayedGame& game, Side side) {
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
