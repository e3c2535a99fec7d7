#include "runner/hand_ins/intake.hpp"

#include <fmt/format.h>
#include <set>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "core/journal/header.hpp"
#include "os/machine_fault.hpp"
#include "players/changes/fingerprint.hpp"
#include "players/find/bot_file.hpp"
#include "players/find/contest_file.hpp"
#include "runner/entries/entries.hpp"
#include "sources/languages.hpp"
#include "sources/survey.hpp"
#include "sources/unpack.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kIsAClass =
    "it is a download of several students' work, and no hand-in. Give it as the class.";

// A folder, or a file with the others of its stem, is known by that name.
Owner plain_owner(const fs::path& path) {
  const std::string name = storable_name(path.filename().string());
  if (is_folder(path)) return {name, name, false, "", false};
  const std::string stem = archive_stem(name).value_or(fs::path(name).stem().string());
  return {stem, stem, false, name, false};
}

bool may_be_program(const fs::path& path) {
  return is_folder(path) || archive_stem(path) || is_library(path) || is_code(path) ||
         language_of(path) != nullptr;
}

// It stays the same when others join the class, and differs for names that are made safe alike.
std::string folder_name_of(const std::string& id) {
  std::string safe = safe_file_name(id);
  if (safe == id) return safe;
  Digest digest;
  digest.add(id);
  return safe + "-" + digest.text();
}

void add_to_digest(Digest& digest, const fs::path& folder) {
  for (const fs::path& path : entries_of(folder)) {
    digest.add(path.filename().string());
    const fs::file_status status = fs::symlink_status(path);
    if (fs::is_directory(status)) add_to_digest(digest, path);
    if (fs::is_regular_file(status)) digest.add(read_file(path, Room::kBytes));
    digest.add("");
  }
}

// Other files still call it by its old name, unless the number was its author's own.
void undo_repeat_numbers(const fs::path& folder) {
  const std::vector<fs::path> files = entries_of(folder);
  std::string texts;
  for (const fs::path& file : files) {
    if (language_of(file) != nullptr || file.extension() == ".toml")
      texts += read_start_of_file(file, kMiB);
  }
  for (const fs::path& file : files) {
    const std::string name = file.filename().string();
    const fs::path plain = folder / without_repeat_number(name);
    if (!path_exists(plain) && texts.find(name) == std::string::npos) fs::rename(file, plain);
  }
}

}  // namespace

Intake::Intake(std::string_view defaults) { write_file(defaults_file(), defaults); }

fs::path Intake::defaults_file() const { return kept_defaults(scratch_.path()); }

std::vector<Entry> Intake::take_class(const ClassFolder& folder,
                                      const std::vector<fs::path>& not_entries,
                                      const NoteListener& on_note) const {
  PassedOver passed_over;
  std::vector<Item> items;
  for (const auto& [path, problem] : folder.items()) {
    const std::string name = storable_name(path.filename().string());
    if (equal_ignoring_case(name, kContestFile) || equal_ignoring_case(name, kDefaultsFile))
      continue;
    const auto is_within = [&](const fs::path& named) { return is_inside(named, path); };
    if (std::ranges::any_of(not_entries, is_within)) {
      passed_over.add(path, "belong to the contest");
    } else if (const auto cause = why_not_students(path)) {
      passed_over.add(path, *cause);
    } else {
      items.push_back({path, owner_in_download(name).value_or(plain_owner(path)), problem});
    }
  }

  undo_look_alikes(items, folder.folder());
  std::map<std::string, std::vector<Item>> by_id;
  for (const Item& item : items) by_id[item.owner.id].push_back(item);
  if (by_id.size() > kMostEntries)
    throw InputError("there are over {} entries, which is the limit. Split them.", kMostEntries);

  std::vector<Entry> entries;
  const auto shows_student = [](const Item& item) {
    return item.owner.is_from_download || !item.problem.empty() || may_be_program(item.path);
  };
  for (const auto& [id, own] : by_id) {
    if (std::ranges::any_of(own, shows_student)) {
      entries.push_back(take(own));
    } else {
      for (const Item& item : own)
        passed_over.add(item.path, "are neither programs, archives nor folders");
    }
  }
  passed_over.tell(folder.source(), on_note);
  if (entries.empty()) {
    throw InputError(
        "{} has no hand-ins. It needs a source, an archive or a folder for each student.",
        shown(folder.source()));
  }
  if (entries.size() == 1 && entries.front().hand_in.value().problem == kIsAClass) {
    throw InputError("{} in {}: {}", excerpt(entries.front().name), shown(folder.source()),
                     kIsAClass);
  }
  return entries;
}

// A teacher's own rule can give names that only look like Canvas's: ada_2024_01_bot.cpp beside
// bob_2024_01_bot.cpp, or hw_3_101_ada.py beside hw_3_102_bob.py.
void Intake::undo_look_alikes(std::vector<Item>& items, const fs::path& folder) {
  std::set<std::string> names;
  std::map<std::string, std::set<std::string>> names_by_id;
  for (const Item& item : items) {
    names_by_id[item.owner.id].insert(item.owner.name);
    if (item.owner.is_from_download) names.insert(item.owner.name);
  }
  std::map<std::string, std::size_t> bots_by_id;
  if (names.size() == 1) {
    const Survey survey(folder);
    std::set<fs::path> programs;
    for (const SourceFile* const main : survey.programs()) programs.insert(main->path);
    for (const Item& item : items)
      bots_by_id[item.owner.id] += archive_stem(item.path) || programs.contains(item.path) ? 1 : 0;
  }
  const bool is_one_rule =
      std::ranges::any_of(bots_by_id, [](const auto& bots) { return bots.second > 1; });
  for (Item& item : items) {
    if (is_one_rule || names_by_id[item.owner.id].size() > 1) item.owner = plain_owner(item.path);
  }
}

Entry Intake::take_one(const fs::path& path) const {
  return take(
      {{path,
        owner_in_download(storable_name(path.filename().string())).value_or(plain_owner(path)),
        ""}});
}

void Intake::gather_files(const std::vector<Item>& items, const fs::path& folder) {
  Room room;
  const auto is_whole = [](const Item& item) { return is_folder(item.path); };
  for (const Item& item : items) {
    if (!item.problem.empty()) throw InputError("{}", item.problem);
    if (!item.owner.is_from_download && std::ranges::any_of(items, is_whole) && !is_whole(item) &&
        may_be_program(item.path)) {
      throw InputError("it is there twice, as a folder and as {}. Keep one.",
                       excerpt(item.owner.own_name, 200));
    }
    const bool is_only_folder = is_whole(item) && items.size() == 1;
    const std::string name = item.owner.own_name.empty()
                                 ? storable_name(item.path.filename().string())
                                 : item.owner.own_name;
    fs::path to = is_only_folder ? folder : folder / (name == "." || name == ".." ? "_" : name);
    while (!is_only_folder && path_exists(to)) to.replace_filename("_" + to.filename().string());
    try {
      copy_sources(item.path, to, room);
    } catch (const InputError& error) {
      throw InputError("{}. Hand in just the bot's own files.", error.what());
    }
  }
  if (std::ranges::none_of(items, is_whole) && items.front().owner.is_from_download)
    undo_repeat_numbers(folder);
  unwrap(folder, room);
  if (!items.front().owner.is_from_download && holds_a_download(folder))
    throw InputError("{}", kIsAClass);
}

Entry Intake::take(const std::vector<Item>& items) const {
  const Owner& owner = items.front().owner;
  const fs::path relative = fs::path(kHandInsFolder) / folder_name_of(owner.id);
  const fs::path folder = scratch_.path() / relative;
  if (path_exists(folder))
    throw InputError("two entries are called {}. Rename one.", excerpt(owner.id));
  fs::create_directory(folder);

  HandIn hand_in{.student = owner.name, .is_late = std::ranges::any_of(items, [](const Item& item) {
                                          return item.owner.is_late;
                                        })};
  Digest digest;
  try {
    gather_files(items, folder);
    add_to_digest(digest, folder);
  } catch (const MissingTool& error) {
    throw InputError("{} cannot be unpacked: {}.", shown(items.front().path), error.what());
  } catch (const InputError& error) {
    hand_in.problem = error.what();
  } catch (const std::system_error& error) {
    if (is_machine_fault(error.code())) throw;
    hand_in.problem = fmt::format("its files cannot be read: {}.", error.code().message());
  }
  if (!hand_in.problem.empty()) {
    remove_folder(folder);
    fs::create_directory(folder);
  }
  hand_in.problem = as_stored(hand_in.problem);
  digest.add(hand_in.problem);
  hand_in.digest = digest.text();
  return {.name = owner.id,
          .player = quote(relative.string()),
          .base = scratch_.path(),
          .defaults = defaults_file(),
          .hand_in = hand_in};
}

void Intake::keep_defaults(const fs::path& run_folder) const {
  const fs::path file = kept_defaults(run_folder);
  if (!entries_of(file.parent_path()).empty() && !is_file(file)) {
    throw InputError(
        "{} is in the way of the run's own copy of the hand-ins. Choose another --out.",
        shown(file.parent_path()));
  }
  write_file(file, read_file(defaults_file(), kMiB));
}

void Intake::keep(Entry& entry, const fs::path& run_folder) const {
  if (entry.defaults == defaults_file()) entry.defaults = kept_defaults(run_folder);
  if (entry.base != scratch_.path()) return;
  const fs::path relative = unquote(entry.player);
  remove_folder(run_folder / relative);
  copy_folder(entry.base / relative, run_folder / relative);
  remove_folder(entry.base / relative);
  entry.base = run_folder;
}

// No hand-in's folder begins with a dot.
fs::path kept_defaults(const fs::path& run_folder) {
  return run_folder / kHandInsFolder / ".defaults.toml";
}

BuildCache build_cache_of(const Entry& entry, const PlayerSpec& spec) {
  const fs::path folder = entry.base / unquote(entry.player);
  return {folder.parent_path() / ".builds" / folder.filename(),
          fmt::format("{} {} {} {}", entry.since, entry.hand_in.value().digest,
                      fingerprint_of(spec), spec.sandbox.has_value())};
}

}  // namespace amazons::host
