#include "sources/build_player.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "os/locked_file.hpp"
#include "os/system.hpp"
#include "players/build/build.hpp"
#include "players/find/bot_file.hpp"
#include "sources/guess.hpp"
#include "sources/unpack.hpp"

namespace amazons::host {

namespace {

constexpr std::int64_t kLeastMbToCompile = 2048;

// The source or archive that its command consists of. A script that can run by itself is none.
std::optional<fs::path> named_source(const PlayerSpec& spec) {
  if (spec.command.size() != 1 || !spec.build.empty()) return std::nullopt;
  fs::path file = full_path(spec.base / spec.command.front());
  if (!is_file(file) || (language_of(file) == nullptr && !archive_stem(file))) return std::nullopt;
  if (spec.own_folder && !is_inside(file, *spec.own_folder)) return std::nullopt;  // Not its own.
  const bool is_executable =
      (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  if (!kOnWindows && is_executable && read_start_of_file(file, 2) == "#!") return std::nullopt;
  return file;
}

void require_tools(const Guess& guess, const PlayerSpec& spec) {
  for (const std::string& tool : guess.recipe.tools) {
    if (!find_on_path(tool))
      throw MissingTool("it needs {}, which is not installed on this machine.", tool);
    try {
      if (spec.sandbox) require_in_sandbox(*spec.sandbox, tool);
    } catch (const InputError& error) {
      throw MissingTool("{}", error.what());
    }
  }
}

// In the spec's own folder, which is a private copy.
void run_steps(const PlayerSpec& spec, const std::vector<Words>& steps) {
  if (steps.empty()) return;
  const auto copy = spec.sandbox ? std::make_unique<SandboxCopy>(spec) : nullptr;
  PlayerSpec builder = copy ? copy->spec() : spec;
  for (const Words& step : steps) {
    builder.build = step;
    for (std::string& word : builder.build)
      word = replace_all(word, spec.base.string(), builder.base.string());
    run_build(builder, copy.get());
  }
  if (!copy) return;
  remove_folder(spec.base);
  copy_folder(builder.base, spec.base);
}

// Builds one bot in a folder that it may fill, and changes the spec to say what is there.
class Builder {
 public:
  Builder(PlayerSpec spec, const fs::path& folder)
      : spec_(std::move(spec)), copy_(folder / "bot") {}

  PlayerSpec build() {
    remove_folder(copy_);
    copy_files();
    if (is_built_from_sources(spec_)) {
      build_by_guess();
    } else if (!spec_.build.empty()) {
      run_steps(spec_, {spec_.build});
    }
    spec_.build.clear();
    return spec_;
  }

 private:
  void move_to(const fs::path& folder) {
    const fs::path dir = spec_.dir.value_or(spec_.base);
    const bool dir_moves = spec_.own_folder ? is_inside(dir, *spec_.own_folder) : !spec_.dir;
    if (dir_moves)
      spec_.dir = dir == spec_.base ? folder : folder / dir.lexically_relative(spec_.base);
    spec_.own_folder = spec_.base = folder;
  }

  void copy_files() {
    Room room;
    const bool has_own_file = spec_.own_folder && find_file(*spec_.own_folder, kBotFile);
    const auto file = named_source(spec_);
    const bool is_alone = file && !spec_.own_folder;
    try {
      copy_sources(is_alone ? *file : spec_.own_folder.value(),
                   is_alone ? copy_ / file->filename() : copy_, room);
    } catch (const InputError& error) {
      throw InputError("{}. Give the bot a folder with only its own files.", error.what());
    }
    if (file)
      spec_.command = {is_alone ? file->filename().string()
                                : file->lexically_relative(spec_.base).string()};
    move_to(copy_);
    if (file ? !archive_stem(*file) : !spec_.command.empty()) return;
    spec_.command.clear();
    unwrap(copy_, room);
    if (const auto described = find_bot_file(copy_); described && !has_own_file) adopt(*described);
  }

  // The run's terms were settled before an archive was opened, so its bot.toml cannot set limits.
  void adopt(const fs::path& bot_file) {
    const PlayerSpec own = read_bot_files(bot_file.parent_path(), {bot_file});
    move_to(own.base);
    spec_.dir = own.dir;
    spec_.command = own.command;
    if (spec_.expected_kind != nullptr && !spec_.kind_is_its_own) spec_.kind = spec_.expected_kind;
    spec_.build = own.build;
    spec_.close_input = spec_.close_input || own.close_input;
    spec_.options.insert(spec_.options.begin(), own.options.begin(), own.options.end());
    if (own.kind_is_its_own || own.kind->is_library) {
      spec_.kind = own.kind;
      spec_.kind_is_its_own = true;
    }
    if (own.limits != PlayerLimits{})
      spec_.guess = "the limits in its bot.toml do not count, since that is in an archive.";
  }

  void build_by_guess() {
    Guess guess = guess_at(spec_.base, spec_, named_source(spec_));
    move_to(guess.root);
    spec_.kind = guess.kind;
    spec_.guess = guess.account;
    spec_.close_input = spec_.close_input || guess.closes_input;
    require_tools(guess, spec_);
    try {
      run_recipe(guess);
    } catch (const InputError& error) {
      if (has_any_of(error.what(), "jsoncpp/json.h") && !finds_jsoncpp()) {
        throw MissingTool(
            "it needs JsonCpp, which is not installed on this machine. On Debian that is "
            "libjsoncpp-dev.");
      }
      throw InputError("{}\nNote that {}", trim(error.what()), guess.account);
    }
    spec_.command = guess.recipe.command;
    spec_.literal_args = true;
  }

  bool finds_jsoncpp() const try {
    const std::string header = fmt::format("{}/include/jsoncpp/json.h", kBuildFolder);
    run_steps(spec_, {{"c++", "-M", "-w", "-xc++", header}});
    return true;
  } catch (const InputError&) {
    return false;
  }

  void run_recipe(Guess& guess) const {
    // The host has chosen the compiler and its flags, so the bot's own limit would be unfair.
    PlayerSpec builder = spec_;
    if (auto& memory = builder.limits.memory_mb) memory = std::max(*memory, kLeastMbToCompile);
    const bool is_known = !guess.recipe.command.empty();
    const Binaries before = is_known ? Binaries() : binaries_under(guess.root);
    run_steps(builder, guess.recipe.steps);
    if (!is_known) find_what_was_built(guess, before);
  }

  PlayerSpec spec_;
  fs::path copy_;
};

// The folders are relative, so that the cache can move with its run.
void remember_build(const PlayerSpec& built, const BuildCache& cache) {
  write_file(cache.folder / "built.json",
             json_text({{"key", cache.key},
                        {"kind", built.kind->name},
                        {"command", built.command},
                        {"base", built.base.lexically_relative(cache.folder)},
                        {"dir", built.dir.value().lexically_relative(cache.folder)},
                        {"literal_args", built.literal_args},
                        {"close_input", built.close_input},
                        {"guess", built.guess}}));
}

std::optional<PlayerSpec> recall_build(PlayerSpec spec, const BuildCache& cache) try {
  const nlohmann::json built = parse_json(read_file(cache.folder / "built.json", kMiB));
  const auto folder = [&](const char* key) {
    return full_path(cache.folder / built.at(key).get<std::string>());
  };
  spec.kind = find_kind(built.at("kind").get<std::string>());
  spec.command = built.at("command").get<Words>();
  spec.build.clear();
  spec.own_folder = spec.base = folder("base");
  spec.dir = folder("dir");
  spec.literal_args = built.at("literal_args");
  spec.close_input = built.at("close_input");
  spec.guess = built.at("guess");
  if (built.at("key") != cache.key || spec.kind == nullptr || !is_folder(spec.base))
    return std::nullopt;
  return spec;
} catch (const std::exception&) {
  return std::nullopt;
}

PlayerSpec build_once(const PlayerSpec& spec, const BuildCache& cache) {
  fs::create_directories(cache.folder);
  const FolderLock one_at_a_time(cache.folder);
  if (auto built = recall_build(spec, cache)) return *built;
  fs::remove(cache.folder / "built.json");
  PlayerSpec built = Builder(spec, cache.folder).build();
  remember_build(built, cache);
  return built;
}

}  // namespace

bool is_built_from_sources(const PlayerSpec& spec) {
  return spec.command.empty() || named_source(spec);
}

PreparedPlayer build_player(const PlayerSpec& spec, const std::optional<BuildCache>& cache) {
  if (!cache && !is_built_from_sources(spec)) return prepare_player(spec);
  const auto folder = cache ? nullptr : std::make_shared<const ScratchFolder>();
  PreparedPlayer prepared =
      prepare_player(cache ? build_once(spec, *cache) : Builder(spec, folder->path()).build());
  prepared.is_built_apart = true;
  prepared.build_folder = folder;
  return prepared;
}

}  // namespace amazons::host
