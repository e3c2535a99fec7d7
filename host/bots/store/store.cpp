#include "bots/store/store.hpp"

#include <set>
#include "bots/settings/bot_file.hpp"
#include "bots/sources/guess.hpp"
#include "bots/store/cache.hpp"
#include "bots/store/unpack.hpp"
#include "os/folders.hpp"

namespace amazons::host {
namespace {

fs::path slot_of_files(const std::string& digest, const std::function<void(const fs::path&)>& put) {
  const auto is_whole = [&](const fs::path& slot) {
    return is_folder(slot / "bot") && digest_of_folder(slot / "bot") == digest;
  };
  return cache_slot(digest, is_whole, [&](const fs::path& slot) { put(slot / "bot"); }) / "bot";
}

// A file may change while it is read, so what counts is the digest of the copy.
std::string put_in_cache(const Selection& selection, const fs::path& folder) {
  struct NotThere {};
  try {
    std::string digest = digest_of_files(selection.files, selection.top);
    slot_of_files(digest, [](const fs::path&) { throw NotThere(); });
    return digest;
  } catch (const NotThere&) {
    const ScratchFolder draft(cache_folder());
    selection.files.copy(selection.top, draft.path() / "bot");
    fs::create_directories(draft.path() / "bot" / folder);
    std::string digest = digest_of_folder(draft.path() / "bot");
    slot_of_files(digest, [&](const fs::path& to) { fs::rename(draft.path() / "bot", to); });
    return digest;
  }
}

// Takes out the folders that only wrap another, unless the contest's commands name them.
fs::path unwrapped(fs::path folder, const PlayerSpec& defaults) {
  const std::string named =
      fmt::format(" {} {} {} ", join(defaults.command, " "), join(defaults.build, " "),
                  defaults.dir.value_or("").string());
  while (true) {
    std::vector<fs::path> inside = entries_of(folder);
    std::erase_if(inside, is_no_bots);
    std::erase_if(inside, [](const fs::path& path) {
      return is_folder(path) && std::ranges::all_of(entries_of(path), is_clutter);
    });
    if (inside.size() != 1 || !is_folder(inside[0]) || fs::is_symlink(inside[0])) return folder;
    const std::string name = inside[0].filename().string();
    for (const std::string& use :
         {' ' + name + '/', "./" + name + '/', ' ' + name + ' ', "./" + name + ' '}) {
      if (named.find(use) != std::string::npos && !find_file(inside[0], kBotFile)) return folder;
    }
    folder = inside[0];
  }
}

// What is wrong with its bot.toml shows when the stored one is read.
PlayerSpec preview(const BotSource& source) try {
  return describe_bot(source, source.origin);
} catch (const InputError&) {
  return {.base = source.origin};
}

}  // namespace

BotSource store_bot(BotSource source, const Distrust* distrust) {
  const fs::path origin = source.origin;
  const bool is_archive = source.command.size() == 1 && archive_stem(source.command.front());
  std::optional<ScratchFolder> unpacked;
  if (is_archive || (source.command.empty() && !archives_to_open(origin).empty())) {
    const fs::path folder = unpacked.emplace().path() / "bot";
    if (is_archive) copy_folder(origin / source.command.front(), folder / source.command.front());
    if (!is_archive) select_files(source, {.base = origin}, distrust).files.copy(origin, folder);
    open_archives(folder, distrust == nullptr ? kRoomForBot : distrust->room, source.encoding);
    source.origin = folder;
    source.command.clear();
  }
  if (source.command.empty())
    source.origin = unwrapped(source.origin, read_defaults(source.defaults));

  const PlayerSpec spec = preview(source);
  source.in_place = spec.in_place && distrust == nullptr && !unpacked;
  if (spec.in_place && !source.in_place)
    source.notes.emplace_back("in-place is ignored for a hand-in, an archive or in the sandbox.");
  if (!source.in_place || is_built_from_sources(spec)) {
    const Selection selection = select_files(source, spec, distrust);
    source.digest = put_in_cache(selection, source.folder);
    for (const auto& [file, item] : selection.files.items()) {
      if (item.type == fs::file_type::regular && is_executable(file))
        source.executables.push_back(file.lexically_relative(selection.top));
    }
  }
  if (unpacked) source.origin = origin / source.name;
  return source;
}

fs::path stored_files(const BotSource& bot, const fs::path& run_folder) {
  const fs::path kept = run_folder / kStoreFolder / bot.digest;
  return slot_of_files(bot.digest, [&](const fs::path& to) {
    const FileList files = list_of(kept);
    files.copy(kept, to);
    const std::set executables(bot.executables.begin(), bot.executables.end());
    for (const auto& [file, item] : files.items()) {
      if (item.type != fs::file_type::regular) continue;
      const bool may_run = executables.contains(file.lexically_relative(kept));
      fs::permissions(moved(file, kept, to), fs::perms::owner_exec,
                      may_run ? fs::perm_options::add : fs::perm_options::remove);
    }
    if (!is_folder(to) || digest_of_folder(to) != bot.digest)
      throw missing_tool(fmt::format("its files in {} are missing or changed.", shown(kept)));
  });
}

fs::path kept_defaults(const BotSource& bot, const fs::path& run_folder) {
  const std::string digest = digest_of([&](const ByteSink& add) { add(bot.defaults); });
  return run_folder / kStoreFolder / fmt::format("defaults-{:.8}.toml", digest);
}

void keep_in_run(const BotSource& bot, const fs::path& run_folder) {
  if (const fs::path file = kept_defaults(bot, run_folder); !bot.defaults.empty() && !is_file(file))
    write_file(file, bot.defaults);
  const fs::path kept = run_folder / kStoreFolder / bot.digest;
  if (bot.digest.empty() || (is_folder(kept) && digest_of_folder(kept) == bot.digest)) return;
  const fs::path files = stored_files(bot, run_folder);
  remove_folder(kept);
  copy_folder_whole(files, kept, true);
}

std::string digest_of_files(const FileList& files, const fs::path& top) {
  return digest_of([&](const ByteSink& add) {
    const auto& items = files.items();
    for (auto item = items.begin(); item != items.end(); ++item) {
      const auto& [path, kind] = *item;
      // A folder that holds something follows from that, whether it is listed or not.
      const auto next = std::next(item);
      if (path == top || (next != items.end() && is_inside(next->first, path))) continue;
      const bool is_regular = kind.type == fs::file_type::regular;
      const auto read = [&](const ByteSink& take) { read_in_blocks(path, take); };
      add(fmt::format("{}{}{}{}{}{}", path.lexically_relative(top).generic_string(), '\0',
                      !is_regular           ? "l"
                      : is_executable(path) ? "x"
                                            : "f",
                      is_regular ? digest_of(read) : kind.target.generic_string(), '\0', '\n'));
    }
  });
}

std::string digest_of_folder(const fs::path& folder) {
  return digest_of_files(list_of(folder), folder);
}

}  // namespace amazons::host
