#include "export/export.hpp"

#include <fmt/format.h>

#include "bots/build/build.hpp"
#include "bots/build/require_tool.hpp"
#include "bots/settings/bot_file.hpp"
#include "bots/spec/own_files.hpp"
#include "core/base/text.hpp"
#include "export/native.hpp"
#include "export/python.hpp"
#include "os/folders.hpp"
#include "os/process/child.hpp"
#include "players/start_player.hpp"

namespace amazons::host {

namespace {

bool is_source_or_part(const fs::path& file) {
  constexpr std::array kParts{".inc", ".inl", ".ipp", ".tpp", ".tcc", ".def"};
  return language_of(file) != nullptr ||
         std::ranges::count(kParts, lower(file.extension().string())) > 0;
}

// Copies its sources there, and returns the one that it starts from, if the spec names it.
std::optional<fs::path> gather_sources(const PlayerSpec& spec, const fs::path& folder) {
  if (spec.bundled) {
    const std::string prefix = "plugins/" + fs::path(spec.command.front()).stem().string() + '/';
    for (auto [path, bytes] : export_files()) {
      if (take_prefix(path, prefix)) write_file(folder / path, bytes);
    }
    if (is_folder(folder)) return std::nullopt;
    throw InputError(
        "it needs its weights and a library of vector code, so it cannot be one source file. "
        "Export mcts, or a bot of your own.");
  }
  const auto source = std::ranges::find_if(spec.command, [&](const std::string& word) {
    return language_of(word) != nullptr && is_file(spec.base / word);
  });
  const fs::path named = source == spec.command.end() ? fs::path() : full_path(spec.base / *source);
  if (!spec.has_own_folder && named.empty())
    throw InputError("it has no sources. Name its folder or its source file.");
  const fs::path top = spec.has_own_folder ? spec.base : named.parent_path();
  FileList files;
  Room room = kRoomForHandIn;
  for (const fs::path& file : spec.has_own_folder ? files_under(top) : entries_of(top)) {
    if (is_source_or_part(file) && is_file(file)) files.add(file, room);
  }
  files.copy(top, folder);
  return named.empty() ? std::nullopt : std::optional(folder / named.lexically_relative(top));
}

const SourceFile& main_source(const Survey& survey, const PlayerSpec& spec,
                              const std::optional<fs::path>& named) {
  if (const SourceFile* const file = named ? survey.find(*named) : nullptr) return *file;
  std::vector<const SourceFile*> programs = survey.programs();
  const auto is_built = [&](const SourceFile* file) {
    return std::ranges::any_of(
        spec.build, [&](const fs::path& word) { return word.filename() == file->path.filename(); });
  };
  if (std::ranges::any_of(programs, is_built)) std::erase_if(programs, std::not_fn(is_built));
  if (programs.size() == 1) return *programs.front();
  throw InputError("its folder has {} programs, and must have one. Name the bot's source file.",
                   programs.size());
}

}  // namespace

std::vector<OptionValue> ExportJob::checked_options() const try {
  const BuiltBot built = build_bot(bot);
  const Identity identity = start_player(built)->identity();
  if (!identity.can_play(named_start("8x8").value()))
    throw InputError("it plays only {}, and the arena has 8x8.", identity.describe_boards());
  std::vector<OptionValue> options;
  for (const OptionValue& option : built.spec.options)
    options.push_back(checked_option(identity.options, option));
  const Option* const seed = find_option(identity.options, "Seed");
  if (seed != nullptr && std::ranges::count(options, seed->name, &OptionValue::name) == 0)
    options.push_back(
        {seed->name, std::to_string(std::max<std::int64_t>(seed->min.value_or(0), 0))});
  return options;
} catch (const Forfeit& forfeit) {
  throw InputError("it does not start as a plugin or a stdio engine: {}", forfeit.what());
}

void ExportJob::write_entry(const std::string& name, const std::string& source) const {
  const auto begins_character = [](unsigned char byte) { return byte >> 6 != 2; };
  const std::size_t size =
      is_utf8(source) ? static_cast<std::size_t>(std::ranges::count_if(source, begins_character))
                      : source.size();
  if (size > arena.largest_source) {
    throw InputError(
        "it comes to {} characters, which is {} over {}'s limit of {}. Take out comments or "
        "tables.",
        size, size - arena.largest_source, arena.title, arena.largest_source);
  }
  write_file(entry_folder() / name, source);
}

std::int64_t ExportJob::movetime(Runtime runtime, bool is_first_move) const {
  const Milliseconds most = time_to_think(arena.movetime * arena.factor_for(runtime) *
                                          (is_first_move ? arena.factor_for_first_move : 1));
  return std::min(most, spec.limits.movetime.value_or(most)).count();
}

std::string read_source_text(const fs::path& file) {
  const std::string bytes = with_plain_line_ends(read_file(file, kRoomForHandIn.most_bytes));
  std::string_view text = bytes;
  take_prefix(text, kByteOrderMark);
  return std::string(text);
}

void require_accepted(const Words& command, const fs::path& folder, std::string_view complaint) {
  constexpr std::size_t kOutputShown = 2000;
  require_tool(command.front(), {});
  const auto [status, output] = run_for_output({command, folder}, std::chrono::minutes(2));
  if (!status || !status->ok())
    throw InputError("{}\n{}", complaint, indented(trim(output.text().substr(0, kOutputShown)), 2));
}

std::string export_player(const BotSource& bot, const Arena& arena, bool must_be_utf8,
                          const NoteListener& on_note) {
  const PlayerSpec spec = describe_bot(bot, bot.origin);
  if (spec.kind->is_foreign)
    throw InputError("it is one of the {}. Export a plugin or a stdio engine in Python.",
                     spec.kind->description);
  if (spec.limits.tc) throw InputError("{} times each move. Leave its tc out.", arena.title);
  const ScratchFolder scratch;
  const fs::path folder = scratch.path() / "bot";
  const auto named = gather_sources(spec, folder);
  const Survey survey(folder);
  const ExportJob job{bot,          spec,   arena, folder, survey, main_source(survey, spec, named),
                      must_be_utf8, on_note};
  const Language& language = *job.main.language;
  if (!language.is_native && language.name != "python")
    throw InputError("it is in {}. Only C, C++ and Python can be exported.", language.title);
  if (std::ranges::any_of(survey.files_of(job.main), [](const SourceFile* file) {
        return shows(*file, "open( ifstream .load( read_text(");
      }))
    on_note("it seems to open a file, but only its sources are exported.");
  return language.is_native ? export_plugin(job) : export_python(job);
}

}  // namespace amazons::host
