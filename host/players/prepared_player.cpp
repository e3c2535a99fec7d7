#include "players/prepared_player.hpp"

#include <algorithm>
#include <limits>

#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"
#include "players/build/build.hpp"
#include "players/plugin/plugin_player.hpp"

namespace amazons::host {

namespace {

constexpr auto kTimeToCopyFolder = std::chrono::seconds(60);
constexpr std::string_view kAdviceForBotzone =
    " A Botzone bot must print its move, and exit or ask to keep running. If it waits for data "
    "lines or the end of its input, add ,close-input=true.";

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

Words adapter_command(const PreparedPlayer& prepared, const ScratchFolder* scratch) {
  const PlayerSpec& spec = prepared.spec;
  const fs::path adapter =
      own_executable().replace_filename(fmt::format("amazons-adapter{}", kProgramExtension));
  Words words{adapter.string(), "from", std::string(name_of(spec.kind)), "--dir", "."};
  if (spec.kind == Kind::legacy) words.insert(words.end(), {"--scratch", scratch->path().string()});
  if (prepared.in_place || spec.in_place) words.emplace_back("--in-place");
  if (spec.close_input) words.emplace_back("--close-input");
  words.emplace_back("--");
  words.insert(words.end(), prepared.program.words.begin(), prepared.program.words.end());
  return words;
}

}  // namespace

PreparedPlayer prepare_player(const PlayerSpec& spec) {
  if (spec.in_process && spec.kind != Kind::plugin) {
    throw InputError("in-process is only for plugins. Leave it out.");
  }
  if (spec.in_process && spec.limits.memory_mb) {
    throw InputError("its memory cannot be limited in-process. Leave one of the two out.");
  }
  if (spec.close_input && !is_botzone(spec.kind)) {
    throw InputError("close-input is only for Botzone bots. Leave it out.");
  }
  if (spec.sandbox) return prepare_in_sandbox(spec);
  run_build(spec, nullptr);
  PreparedPlayer prepared{spec, locate_player(spec)};
  prepared.in_place = spec.kind == Kind::legacy &&
                      (spec.in_place || !is_small_enough_to_copy(prepared.program.folder));
  return prepared;
}

std::optional<std::string> note_on(const PreparedPlayer& prepared) {
  if (!prepared.in_place || prepared.spec.in_place) return std::nullopt;
  return fmt::format(
      "its folder, {}, is over {} MiB, so it plays there and not in a copy, one game at a time. A "
      "folder of its own would avoid that.",
      prepared.program.folder.string(), kLargestCopy / kMiB);
}

std::unique_ptr<StdioPlayer> make_stdio_player(const PreparedPlayer& prepared) {
  const PlayerSpec& spec = prepared.spec;
  StdioPlayer::Setup setup{
      .launch = {prepared.program.words, prepared.program.folder, spec.limits.memory_mb},
      .trusted = spec.bundled};
  // The host names the scratch folder, so that it can remove it after killing the player.
  if (spec.kind == Kind::legacy || prepared.copy) setup.scratch = std::make_unique<ScratchFolder>();
  Words& words = setup.launch.words;
  if (spec.kind == Kind::plugin) {
    words = {own_executable().string(), "engine", "plugin:" + quote(words.front()) + ",dir=."};
  } else if (is_foreign(spec.kind)) {
    words = adapter_command(prepared, setup.scratch.get());
    setup.timeout = kTimeToCopyFolder;
  }
  if (is_botzone(spec.kind)) setup.advice_if_late = kAdviceForBotzone;
  if (prepared.copy)
    setup.launch = prepared.copy->confine_player(setup.launch, setup.scratch->path());
  setup.timeout = std::max<Duration>(setup.timeout, spec.limits.timeout.value_or(Milliseconds(0)));
  return std::make_unique<StdioPlayer>(std::move(setup));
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
  if (prepared.spec.in_process) return load_plugin(prepared.program.words.front());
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
