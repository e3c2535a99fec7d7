#include "players/entrant.hpp"

#include <algorithm>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "players/library_header.hpp"
#include "players/plugin_player.hpp"

namespace amazons::host {

namespace {

constexpr auto kLongestBuild = std::chrono::minutes(10);
constexpr auto kTimeToCopyFolder = std::chrono::seconds(60);

void build(const PlayerSpec& spec) {
  const std::string command = excerpt(join_words(spec.build), 300);
  for (const std::string& word : spec.build) {
    if (word == "&&" || word == "||" || word == "|" || word == ">" || word == ";") {
      throw InputError("its build command has '{}', but no shell runs it. Write: sh -c '...'",
                       word);
    }
  }
  CappedLog output;
  try {
    const auto status = run_to_end({spec.build, spec.base}, Clock::now() + kLongestBuild,
                                   [&](std::string_view text) { output.append(text); });
    if (status && status->ok()) return;
    constexpr std::size_t kShown = 3000;  // The start: a compiler's first error matters most.
    throw InputError("its build command, {}, {}.\n{}", command,
                     status ? status->describe() : "did not end in 10 minutes",
                     indented(printable(trim(output.text().substr(0, kShown))), 2));
  } catch (const StartError& error) {
    throw InputError("its build command, {}, failed: {}", command, error.what());
  }
}

Program locate_library(const PlayerSpec& spec) {
  const fs::path library = full_path(spec.base / spec.command.front());
  if (!is_file(library)) throw InputError("there is no file {}. Check the path.", shown(library));
  if (const auto cause = why_not_loadable(library))
    throw InputError("{} {}", shown(library), *cause);
  return {{library.string()}, spec.dir.value_or(library.parent_path()), {library}};
}

}  // namespace

Entrant prepare_entrant(const PlayerSpec& spec) {
  if (spec.in_process && spec.kind != Kind::plugin) {
    throw InputError("in-process is only for plugins. Leave it out.");
  }
  if (!spec.build.empty()) build(spec);
  Entrant entrant{spec, spec.kind == Kind::plugin
                            ? locate_library(spec)
                            : locate_program(spec.command, spec.base, spec.dir)};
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
  const Program& program = entrant.program;
  StdioPlayer::Setup setup{.launch = {program.words, program.folder}};
  Words& words = setup.launch.words;
  if (entrant.spec.kind == Kind::plugin) {
    words = {own_executable().string(), "engine", "plugin:" + quote(words.front()) + ",dir=."};
  } else if (entrant.spec.kind == Kind::legacy) {
    // The host names the scratch folder, so that it can remove it after killing the adapter.
    setup.scratch = std::make_unique<ScratchFolder>();
    setup.patience = kTimeToCopyFolder;
    words = {own_executable().replace_filename("amazons-adapter").string(),
             "from",
             "legacy",
             "--dir",
             ".",
             "--scratch",
             setup.scratch->path().string()};
    if (entrant.in_place) words.emplace_back("--in-place");
    words.emplace_back("--");
    words.insert(words.end(), program.words.begin(), program.words.end());
  }
  setup.patience =
      std::max<Duration>(setup.patience, entrant.spec.allowance.timeout.value_or(Milliseconds(0)));
  return std::make_unique<StdioPlayer>(std::move(setup));
}

void set_options(Player& player, const PlayerSpec& spec) {
  for (const OptionValue& option : spec.options) {
    player.set_option(checked_option(player.identity().options, option));
  }
}

std::unique_ptr<Player> start_player(const Entrant& entrant) {
  std::unique_ptr<Player> player;
  if (entrant.spec.in_process) {
    player = load_plugin(entrant.program.words.front());
  } else {
    auto child = make_stdio_player(entrant);
    Monitor unwatched;
    child->connect(unwatched);
    player = std::move(child);
  }
  set_options(*player, entrant.spec);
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
