#include "players/start_player.hpp"

#include <algorithm>
#include <limits>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "players/stdio/launch_player.hpp"

namespace amazons::host {

void connect_player(Player& player, const PlayerSpec& spec) {
  SearchMonitor unwatched;
  player.connect(unwatched);
  set_options(player, spec);
}

void set_options(Player& player, const PlayerSpec& spec) {
  for (const OptionValue& option : spec.options) {
    player.set_option(checked_option(player.identity().options, option));
  }
}

std::unique_ptr<Player> make_player(const BuiltBot& built) {
  if (built.spec.in_process) return built.spec.kind->adapt(built);
  return make_stdio_player(built);
}

std::unique_ptr<Player> start_player(const BuiltBot& built) {
  auto player = make_player(built);
  connect_player(*player, built.spec);
  return player;
}

void begin_game(Player& player, const PlayerSpec& spec, std::uint64_t seed) {
  const Option* const option = find_option(player.identity().options, "Seed");
  const auto chosen =
      std::find_if(spec.options.rbegin(), spec.options.rend(),
                   [](const auto& given) { return equal_ignoring_case(given.name, "Seed"); });
  if (chosen != spec.options.rend()) {
    // Otherwise a game would depend on which games its process has played before.
    player.set_option(checked_option(player.identity().options, *chosen));
  } else if (option != nullptr) {
    // Within its range, and small enough for a 32-bit int wherever that range allows.
    constexpr std::int64_t kLargest = std::numeric_limits<std::int32_t>::max();
    const std::int64_t least = std::max<std::int64_t>(option->min.value_or(0), 0);
    const std::int64_t most = std::max(std::min(option->max.value_or(kLargest), kLargest), least);
    const auto offset =
        static_cast<std::int64_t>(seed % static_cast<std::uint64_t>(most - least + 1));
    player.set_option({option->name, std::to_string(least + offset)});
  }
  player.new_game();
}

}  // namespace amazons::host
