#include "players/prepared_player.hpp"

#include <algorithm>
#include <limits>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "players/build/build.hpp"
#include "players/plugin/sanitizer.hpp"
#include "players/stdio/launch_player.hpp"

namespace amazons::host {

namespace {

PreparedPlayer prepare_in_sandbox(const PlayerSpec& spec) {
  const auto copy = std::make_shared<const SandboxCopy>(spec);
  try {
    run_build(copy->spec(), copy.get());
    PreparedPlayer prepared{.spec = spec, .program = locate_player(copy->spec()), .copy = copy};
    require_in_sandbox(*spec.sandbox, prepared.program.words.front());
    return prepared;
  } catch (const InputError& error) {
    throw InputError("{}", copy->with_original_paths(error.what()));
  }
}

}  // namespace

PreparedPlayer prepare_player(const PlayerSpec& spec) {
  if (spec.in_process && !spec.kind->is_library) {
    throw InputError("in-process is only for plugins. Leave it out.");
  }
  if (spec.in_process && spec.limits.memory_mb) {
    throw InputError("its memory cannot be limited in-process. Leave one of the two out.");
  }
  if (spec.in_process && spec.limits.clock == ClockKind::cpu) {
    throw InputError("--clock cpu cannot measure it in-process. Leave one of the two out.");
  }
  if (spec.close_input && !spec.kind->can_close_input) {
    throw InputError(
        "close-input is only for {}. Leave it out.",
        kind_descriptions([](const PlayerKind& kind) { return kind.can_close_input; }));
  }
  if (spec.sandbox) return prepare_in_sandbox(spec);
  run_build(spec, nullptr);
  PreparedPlayer prepared{spec, locate_player(spec)};
  if (spec.in_process && sanitizer_of(prepared.program))
    throw InputError(
        "a plugin that is built with a sanitizer needs a process of its own. Leave in-process "
        "out.");
  prepared.in_place = spec.kind->plays_in_copies &&
                      (spec.in_place || !is_small_enough_to_copy(prepared.program.folder));
  return prepared;
}

std::vector<std::string> notes_on(const PreparedPlayer& prepared) {
  const PlayerSpec& spec = prepared.spec;
  std::vector<std::string> notes = prepared.copy ? prepared.copy->notes() : prepared.program.notes;
  if (!spec.guess.empty()) notes.push_back(spec.guess);
  if (prepared.in_place && !spec.in_place) {
    notes.push_back(fmt::format(
        "its folder, {}, is over {} MiB, so it plays there and not in a copy, one game at a time. "
        "A folder of its own would avoid that.",
        prepared.program.folder.string(), kLargestCopy / kMiB));
  }
  if (spec.in_place && !spec.kind->plays_in_copies) {
    notes.push_back(fmt::format(
        "in-place has no effect on it, since only {} play in a copy. Leave it out.",
        kind_descriptions([](const PlayerKind& kind) { return kind.plays_in_copies; })));
  }
  return notes;
}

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

std::unique_ptr<Player> make_player(const PreparedPlayer& prepared) {
  if (prepared.spec.in_process) return prepared.spec.kind->adapt(prepared, {});
  return make_stdio_player(prepared);
}

std::unique_ptr<Player> start_player(const PreparedPlayer& prepared) {
  auto player = make_player(prepared);
  connect_player(*player, prepared.spec);
  return player;
}

void begin_game(Player& player, const PlayerSpec& spec, std::uint64_t seed) {
  const Option* const option = find_option(player.identity().options, "Seed");
  const bool chosen = std::ranges::any_of(spec.options, [](const OptionValue& given) {
    return equal_ignoring_case(given.name, "Seed");
  });
  if (option != nullptr && !chosen) {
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
