#include "players/entrant.hpp"

#include <algorithm>
#include <limits>

#include "base/errors.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "players/build.hpp"
#include "players/plugin_player.hpp"
#include "process/system.hpp"

namespace amazons::host {

namespace {

constexpr auto kTimeToCopyFolder = std::chrono::seconds(60);
constexpr std::string_view kAdviceForBotzone =
    " A Botzone bot must print its move, and exit or ask to keep running. If it waits for data "
    "lines or the end of its input, add ,close-input=true.";

Entrant prepare_in_sandbox(const PlayerSpec& spec) {
  const auto copy = std::make_shared<const PrivateCopy>(spec);
  try {
    run_build(copy->spec(), copy.get());
    Entrant entrant{.spec = spec, .program = locate_player(copy->spec()), .copy = copy};
    require_in_sandbox(*spec.sandbox, entrant.program.words.front());
    return entrant;
  } catch (const InputError& error) {
    throw InputError("{}", copy->with_original_paths(error.what()));
  }
}

Words adapter_command(const Entrant& entrant, const ScratchFolder* scratch) {
  const PlayerSpec& spec = entrant.spec;
  const fs::path adapter =
      own_executable().replace_filename(fmt::format("amazons-adapter{}", kProgramExtension));
  Words words{adapter.string(), "from", std::string(name_of(spec.kind)), "--dir", "."};
  if (spec.kind == Kind::legacy) words.insert(words.end(), {"--scratch", scratch->path().string()});
  if (entrant.in_place || spec.in_place) words.emplace_back("--in-place");
  if (spec.close_input) words.emplace_back("--close-input");
  words.emplace_back("--");
  words.insert(words.end(), entrant.program.words.begin(), entrant.program.words.end());
  return words;
}

}  // namespace

Entrant prepare_entrant(const PlayerSpec& spec) {
  if (spec.in_process && spec.kind != Kind::plugin) {
    throw InputError("in-process is only for plugins. Leave it out.");
  }
  if (spec.in_process && spec.allowance.memory_mb) {
    throw InputError("its memory cannot be limited in-process. Leave one of the two out.");
  }
  if (spec.close_input && !is_botzone(spec.kind)) {
    throw InputError("close-input is only for Botzone bots. Leave it out.");
  }
  if (spec.sandbox) return prepare_in_sandbox(spec);
  run_build(spec, nullptr);
  Entrant entrant{spec, locate_player(spec)};
  entrant.in_place = spec.kind == Kind::legacy &&
                     (spec.in_place || !is_small_enough_to_copy(entrant.program.folder));
  return entrant;
}

std::optional<std::string> note_on(const Entrant& entrant) {
  if (!entrant.in_place || entrant.spec.in_place) return std::nullopt;
  return fmt::format(
      "its folder, {}, is over {} MiB, so it plays there and not in a copy, one game at a time. A "
      "folder of its own would avoid that.",
      entrant.program.folder.string(), kLargestCopy / kMiB);
}

std::unique_ptr<StdioPlayer> make_stdio_player(const Entrant& entrant) {
  const PlayerSpec& spec = entrant.spec;
  StdioPlayer::Setup setup{
      .launch = {entrant.program.words, entrant.program.folder, spec.allowance.memory_mb},
      .trusted = spec.bundled};
  // The host names the scratch folder, so that it can remove it after killing the player.
  if (spec.kind == Kind::legacy || entrant.copy) setup.scratch = std::make_unique<ScratchFolder>();
  Words& words = setup.launch.words;
  if (spec.kind == Kind::plugin) {
    words = {own_executable().string(), "engine", "plugin:" + quote(words.front()) + ",dir=."};
  } else if (is_foreign(spec.kind)) {
    words = adapter_command(entrant, setup.scratch.get());
    setup.patience = kTimeToCopyFolder;
  }
  if (is_botzone(spec.kind)) setup.advice_if_late = kAdviceForBotzone;
  if (entrant.copy)
    setup.launch = entrant.copy->confine_player(setup.launch, setup.scratch->path());
  setup.patience =
      std::max<Duration>(setup.patience, spec.allowance.timeout.value_or(Milliseconds(0)));
  return std::make_unique<StdioPlayer>(std::move(setup));
}

void connect_player(Player& player, const PlayerSpec& spec) {
  Monitor unwatched;
  player.connect(unwatched);
  set_options(player, spec);
}

void set_options(Player& player, const PlayerSpec& spec) {
  for (const OptionValue& option : spec.options) {
    player.set_option(checked_option(player.identity().options, option));
  }
}

std::unique_ptr<Player> make_player(const Entrant& entrant) {
  if (entrant.spec.in_process) return load_plugin(entrant.program.words.front());
  return make_stdio_player(entrant);
}

std::unique_ptr<Player> start_player(const Entrant& entrant) {
  auto player = make_player(entrant);
  connect_player(*player, entrant.spec);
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
