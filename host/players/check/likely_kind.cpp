#include "players/check/likely_kind.hpp"

#include <amazons/legality.hpp>
#include <future>

#include "core/base/errors.hpp"
#include "players/stdio/launch_player.hpp"

namespace amazons::host {

namespace {

constexpr std::chrono::seconds kTimeToShowKind{4};

struct TookTooLong {};

class Impatience : public SearchMonitor {
  bool should_stop() override {
    if (Clock::now() > end_) throw TookTooLong();
    return false;
  }

  Instant end_ = Clock::now() + kTimeToShowKind;
};

bool works_as(BuiltBot built, const PlayerKind& kind) try {
  built.spec.kind = &kind;
  built.spec.close_input = kind.can_close_input;
  if (kind.plays_in_copies && built.spec.in_place) return false;
  const auto player = make_stdio_player(built);
  Impatience impatience;
  player->connect(impatience);
  if (kind.check.greets) return true;
  const Game game(named_start(kind.board).value());
  const auto move = player->ask({game, {}}, impatience).answer.move;
  return move && !why_illegal(game.position(), *move);
} catch (const TookTooLong&) {
  return false;
} catch (const Forfeit&) {
  return false;
}

}  // namespace

const PlayerKind* likely_kind(const BuiltBot& built) {
  if (!built.spec.kind->is_a_command()) return nullptr;
  // All at once, since most of the time goes on waiting for silent bots.
  std::vector<std::pair<const PlayerKind*, std::future<bool>>> trials;
  for (const PlayerKind* const kind : player_kinds()) {
    if (kind->is_a_command() && kind != built.spec.kind)
      trials.emplace_back(kind, std::async(std::launch::async, works_as, built, std::cref(*kind)));
  }
  for (auto& [kind, works] : trials) {
    if (works.get()) return kind;
  }
  return nullptr;
}

}  // namespace amazons::host
