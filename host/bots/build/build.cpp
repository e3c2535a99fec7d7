#include "bots/build/build.hpp"

#include "bots/build/needs.hpp"
#include "bots/build/require_tool.hpp"
#include "bots/build/run_build.hpp"
#include "bots/settings/bot_file.hpp"
#include "bots/sources/guess.hpp"
#include "bots/sources/other_systems.hpp"
#include "bots/sources/survey.hpp"
#include "bots/store/cache.hpp"
#include "bots/store/store.hpp"
#include "os/folders.hpp"
#include "os/machine_fault.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

constexpr std::int64_t kLeastMbToCompile = 2048;

// All that the build depends on, as far as the host can tell.
std::string key_of_build(const BotSource& source, const PlayerSpec& spec, const fs::path& files) {
  Words parts{source.digest, spec.base.lexically_relative(files).string(), join_words(spec.build),
              std::to_string(spec.limits.memory_mb.value_or(0)), spec.encoding};
  if (const auto& sandbox = spec.sandbox) {
    const Sandbox::Terms& terms = sandbox->terms();
    parts.push_back(fmt::format("{} {} {}", sandbox->name(), terms.processes, terms.disk_mb));
  }
  std::vector<fs::path> inputs;
  if (is_built_from_sources(spec)) {
    const PlayerKind* const hint = spec.kind_is_its_own ? spec.kind : spec.expected_kind;
    parts.push_back(fmt::format("{} {} {}", join_words(spec.command), spec.kind_is_its_own,
                                hint == nullptr ? "" : hint->name));
    inputs.push_back(own_executable());
  }
  Words tools{spec.build.empty() ? "dotnet" : spec.build.front()};
  for (const Language& language : languages()) {
    if (language.recipe != nullptr)
      std::ranges::copy(split_words(language.tools), std::back_inserter(tools));
  }
  for (const std::string& name : tools) {
    if (const auto tool = find_on_path(name)) inputs.push_back(*tool);
  }
  for (const fs::path& path :
       spec.sandbox ? std::set<fs::path>() : sources_named_in(list_of(files))) {
    inputs.push_back(path);
    std::ranges::copy(files_under(path), std::back_inserter(inputs));
  }
  for (const fs::path& input : inputs)
    parts.push_back(std::to_string(fs::last_write_time(input).time_since_epoch().count()));
  for (const char* const name :
       {"CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "CPATH", "RUSTFLAGS"})
    parts.push_back(spec.sandbox ? "" : environment_variable(name));
  return digest_of([&](const ByteSink& add) { add(join_words(parts)); });
}

// Leaves any warnings in the slot.
void run_steps(const std::vector<Words>& steps, const PlayerSpec& spec, const fs::path& slot) try {
  std::string warnings;
  for (const Words& step : steps) warnings += run_build(step, spec, slot);
  if (!warnings.empty()) write_file(slot / "warnings", warnings);
} catch (const InputError& error) {
  if (error.failure().culprit != Culprit::machine) rule_out_needs(spec, slot, error.failure());
  throw;
}

// Returns what the slot must remember: the kind, the folder, the command, a key and the account.
Words build_by_guess(PlayerSpec spec, const std::optional<fs::path>& main,
                     const fs::path& slot) try {
  Guess guess = guess_at(spec.base, spec, main);
  spec.base = guess.root;
  const bool is_known = !guess.recipe.command.empty();
  const Binaries before = is_known ? Binaries() : binaries_under(guess.root);
  try {
    run_steps(guess.recipe.steps, spec, slot);
    if (!is_known) find_what_was_built(guess, before);
  } catch (const InputError& error) {
    Failure failure = error.failure();
    failure.cause += " Note that " + guess.account;
    throw InputError(failure);
  }
  remove_folder(guess.root / kBuildFolder / "tmp");
  return {std::string(guess.kind->name), guess.root.lexically_relative(slot).string(),
          join_words(guess.recipe.command), guess.closes_input ? "close-input" : "", guess.account};
} catch (const std::system_error& error) {
  // Such as from a folder that has the name of a file that the host lends it.
  if (is_machine_fault(error.code())) throw;
  throw InputError("it cannot be made ready to build: {}", error.what());
}

FileList list_for_copies(const fs::path& files) try {
  FileList list(FileList::LinksOut::kept, is_forbidden);
  Room room{4 * kRoomForBot.most_bytes, 4 * kRoomForBot.most_files};
  list.add(files, room);
  return list;
} catch (const InputError& error) {
  throw InputError("what its build leaves cannot be copied: {}.", error.what());
}

void build_once(BuiltBot& bot, const BotSource& source) {
  PlayerSpec& spec = bot.spec;
  const bool is_guessed = is_built_from_sources(spec);
  PlayerSpec builder = spec;
  // The host has chosen the compiler and its flags, so the bot's own limit would be unfair.
  if (auto& memory = builder.limits.memory_mb; memory && is_guessed)
    memory = std::max(*memory, kLeastMbToCompile);
  const std::string key = key_of_build(source, builder, bot.files);
  const fs::path stored = std::exchange(bot.files, cache_folder() / key / "bot");
  builder.base = spec.base = moved(spec.base, stored, bot.files);
  if (spec.dir) spec.dir = moved(*spec.dir, stored, bot.files);
  const auto digest = [&] { return digest_of_files(list_for_copies(bot.files), bot.files); };
  const auto is_whole = [&](const fs::path& slot) {
    return is_file(slot / "digest") && read_file(slot / "digest", kKiB) == digest() &&
           is_file(slot / "guess") == is_guessed;
  };
  const fs::path slot = cache_slot(key, is_whole, [&](const fs::path& home) {
    copy_folder(stored, bot.files);
    const auto main = named_source(builder);
    if (source.executables.empty()) restore_rights_to_run(bot.files);
    if (is_guessed) write_file(home / "guess", join_words(build_by_guess(builder, main, home)));
    if (!is_guessed && !spec.build.empty())
      run_steps({fit_command(spec.build, spec.base)}, builder, home);
    remove_folder(home / "tmp");
    write_file(home / "digest", digest());
  });
  if (is_file(slot / "warnings")) bot.warnings = read_file(slot / "warnings", kMiB);
  if (!is_guessed) return;
  const Words guess = split_words(read_file(slot / "guess", kMiB));
  spec.kind = find_kind(guess.at(0));
  spec.base = slot / guess.at(1);
  spec.command = split_words(guess.at(2));
  spec.close_input = spec.close_input || !guess.at(3).empty();
  spec.build.clear();
  bot.guess = guess.at(4);
}

void refuse_unsupported_source(const PlayerSpec& spec) {
  if (spec.command.size() != 1 || !spec.build.empty()) return;
  const fs::path file = spec.base / spec.command.front();
  if (any_language_of(file) != nullptr && language_of(file) == nullptr && is_file(file) &&
      file.extension() != ".sh" && read_start_of_file(file, 2) != "#!")
    refuse_language(fs::path(spec.command.front()).lexically_normal());
}

void finish(BuiltBot& bot, const BotSource& source, const std::optional<Terms>& terms) {
  PlayerSpec& spec = bot.spec;
  spec = describe_bot(source,
                      bot.files.empty() ? source.origin : full_path(bot.files / source.folder));
  spec.in_place = source.in_place;
  if (terms) settle_terms(spec, *terms);
  if (spec.sandbox && spec.dir && !is_inside(*spec.dir, bot.files))
    throw InputError("in the sandbox, dir must be within the bot's folder.");

  // What the organiser's own commands need is never a bot's fault.
  const PlayerSpec defaults = read_defaults(source.defaults);
  for (const auto& [own, usual] :
       {std::tie(spec.command, defaults.command), std::tie(spec.build, defaults.build)}) {
    if (own == usual && own.size() > 1 && !fs::path(own.front()).has_parent_path())
      require_tool(fit_command(own, spec.base).front(), spec);
  }
  refuse_unsupported_source(spec);
  const bool may_lack_rights = !kOnWindows && spec.has_own_folder && source.executables.empty() &&
                               starts_own_program(spec.command);
  if (!bot.files.empty() &&
      (!spec.build.empty() || is_built_from_sources(spec) || may_lack_rights)) {
    build_once(bot, source);
  } else if (!spec.build.empty()) {
    const FolderLock one_at_a_time(spec.base);
    run_build(spec.build, spec, {});
  }
  if (spec.in_place && !bot.files.empty() && !spec.dir) spec.dir = source.origin;
  if (spec.has_own_folder && !spec.kind->is_library)
    spec.command = fit_command(spec.command, spec.dir.value_or(spec.base));
  if (const std::string& tool = spec.command.front();
      language_of_tool(tool) != nullptr && !is_file(spec.base / tool))
    require_tool(tool, spec);
  bot.program = locate_player(spec, spec.in_place ? "" : bot.files);
  if (!fs::path(bot.program.words.front()).has_parent_path())
    require_tool(bot.program.words.front(), spec);
  if (spec.in_place) bot.files.clear();
  if (!bot.files.empty()) bot.list = std::make_shared<const FileList>(list_for_copies(bot.files));
  if (spec.close_input && !spec.kind->can_close_input) {
    throw InputError(
        "close-input is only for {}. Leave it out.",
        kind_descriptions([](const PlayerKind& kind) { return kind.can_close_input; }));
  }
}

}  // namespace

BuiltBot build_bot(const BotSource& source, const std::optional<Terms>& terms,
                   const fs::path& run_folder) {
  if (!source.is_taken_in()) return build_bot(store_bot(source), terms);
  BuiltBot bot{{}, {}, source.digest.empty() ? "" : stored_files(source, run_folder)};
  try {
    finish(bot, source, terms);
    return bot;
  } catch (const InputError& error) {
    if (bot.files.empty()) throw;
    // The user knows the files by where they came from.
    Failure failure = error.failure();
    const fs::path folder =
        source.folder.empty() ? bot.files : full_path(bot.files / source.folder);
    for (const std::string& name : {folder.string(), shown(folder)})
      failure.cause = replace_all(failure.cause, name, shown(source.origin));
    throw InputError(failure);
  }
}

}  // namespace amazons::host
