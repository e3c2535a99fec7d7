#include "runner/entries/field.hpp"

#include <set>
#include "bots/settings/bot_file.hpp"
#include "bots/sources/guess.hpp"
#include "bots/sources/survey.hpp"
#include "bots/store/store.hpp"
#include "core/base/platform.hpp"
#include "core/journal/header.hpp"
#include "runner/hand_ins/download_names.hpp"

namespace amazons::host {
namespace {

// A hand-in goes by the name in its bot.toml, unless another has or wants that name.
void take_own_names(std::vector<Entry>& entries) {
  std::map<std::string, int> claims;
  Words wanted;
  for (const Entry& entry : entries) {
    ++claims[entry.name];
    const bool can_ask = entry.bot.is_taken_in() && entry.hand_in.value().student == entry.name;
    wanted.push_back(can_ask ? name_of(entry.bot, stored_files(entry.bot)) : entry.name);
    ++claims[wanted.back()];
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (claims[wanted[i]] == 1) entries[i].name = wanted[i];
  }
}

// Also that of a single student.
bool is_download(const fs::path& folder) {
  const std::vector<fs::path> inside = entries_of(folder);
  const auto is_named = [](const fs::path& path) {
    return owner_in_download(path.filename().string()).has_value();
  };
  return holds_a_download(folder) || (!inside.empty() && std::ranges::all_of(inside, is_named));
}

bool is_archive_of_entries(const fs::path& archive) try {
  const ClassFolder unpacked(archive, ignore_note);
  const fs::path& folder = unpacked.folder();
  if (find_file(folder, kBotFile)) return false;
  if (is_download(folder)) return true;
  const auto is_entry = [](const fs::path& inner) {
    return archive_stem(inner) || is_library(inner) || find_file(inner, kBotFile);
  };
  const auto entries = std::ranges::count_if(entries_of(folder), is_entry);
  return !is_folder_of_one_bot(folder) &&
         (entries > 1 || find_file(folder, kDefaultsFile) || find_file(folder, kContestFile) ||
          (!find_bot_file(folder) && Survey(folder).programs().size() > 1));
} catch (const InputError&) {
  return false;  // It is told as a player's fault.
}

}  // namespace

void make_names_unique(Plan& plan) {
  std::set<std::string> names;
  for (const bool is_hand_in : {true, false}) {
    for (Entry& entry : plan.entries) {
      if (entry.hand_in.has_value() != is_hand_in) continue;
      const std::string wanted = entry.name;
      for (int repeat = 2; !names.insert(entry.name).second; ++repeat)
        entry.name = fmt::format("{}#{}", wanted, repeat);
    }
  }
}

bool is_contest_folder(const Catalog& catalog, const std::string& text) {
  const fs::path path = catalog.base() / text;
  return !text.empty() && is_folder(path) && !find_file(path, kBotFile) &&
         std::ranges::count(catalog.items(), text, &CatalogItem::name) == 0;
}

bool holds_entries(const Catalog& catalog, const std::string& text) {
  const fs::path path = catalog.base() / text;
  if (archive_stem(path) && is_file(path)) return is_archive_of_entries(full_path(path));
  return is_contest_folder(catalog, text) &&
         (is_download(path) || find_file(path, kDefaultsFile) || find_file(path, kContestFile) ||
          std::ranges::any_of(entries_of(path), [](const fs::path& inner) {
            return is_library(inner) || find_file(inner, kBotFile);
          }));
}

Entry with_encoding(Entry entry, const Plan& plan) {
  if (!entry.bot.bundled) entry.bot.encoding = plan.encoding;
  return entry;
}

Entry entry_for(const Catalog& catalog, const std::string& player, const std::string& defaults) {
  Entry entry{.player = player, .base = catalog.base(), .bot = catalog.find(player)};
  if (path_exists(catalog.base() / player) ||
      path_exists(catalog.base() / unquote(split_outside_quotes(player, ",").front())))
    entry.bot.defaults = defaults;
  entry.name = as_stored(name_of(entry.bot, entry.bot.origin));
  // The last such key counts, so the run keeps its commit when the branch moves on.
  if (!entry.bot.commit.empty()) entry.player += ",rev=" + entry.bot.commit;
  return entry;
}

std::string read_defaults_file(const fs::path& file) {
  std::string text = read_file(file, 64 * kKiB);
  read_defaults(text, file);
  return text;
}

TakenClass hand_ins_of(const ClassFolder& folder, const Plan& plan,
                       const std::optional<std::string>& defaults, const NoteListener& on_note) {
  const auto file = defaults ? std::nullopt : find_file(folder.folder(), kDefaultsFile);
  TakenClass taken =
      take_class(folder, plan, file ? read_defaults_file(*file) : defaults.value_or(""), on_note);
  if (!plan.has_contest_file) take_own_names(taken.entries);
  return taken;
}

Field::Field(Words texts, const std::function<bool(const std::string&)>& is_class,
             NoteListener on_note)
    : texts_(std::move(texts)), on_note_(std::move(on_note)) {
  for (const std::string& text : texts_) {
    if (is_class(text)) classes_.try_emplace(text, full_path(text), on_note_);
  }
}

std::optional<fs::path> Field::contest_file() const {
  for (const auto& [text, folder] : classes_) {
    if (auto file = find_file(folder.folder(), kContestFile)) return file;
  }
  return std::nullopt;
}

fs::path Field::base_of(const ContestFile& contest) const {
  for (const auto& [text, folder] : classes_) {
    if (folder.is_archive() && is_inside(contest.path, folder.folder()))
      return folder.source().parent_path();
  }
  return contest.path.parent_path();
}

void Field::enter(Plan& plan, const Catalog& catalog, const std::optional<std::string>& defaults,
                  bool as_hand_ins) const {
  for (const std::string& text : texts_) {
    if (const auto found = classes_.find(text); found != classes_.end()) {
      // The encoding may come from a contest file in the archive, which had to be opened first.
      std::optional<ClassFolder> decoded;
      if (!plan.encoding.empty())
        decoded.emplace(found->second.source(), ignore_note, plan.encoding);
      const ClassFolder& folder = decoded ? *decoded : found->second;
      if (defaults && find_file(folder.folder(), kDefaultsFile)) {
        throw InputError(
            "{} has a defaults.toml, and the contest file has [defaults]. Keep only the second, "
            "which students get too.",
            shown(folder.source()));
      }
      plan.classes.push_back(folder.source());
      TakenClass taken = hand_ins_of(folder, plan, defaults, on_note_);
      std::ranges::move(taken.entries, std::back_inserter(plan.entries));
    } else {
      plan.entries.push_back(
          as_hand_ins ? take_hand_in(full_path(text), plan, defaults.value_or(""), on_note_)
                      : with_encoding(entry_for(catalog, text, defaults.value_or("")), plan));
    }
    if (plan.entries.size() > kMostEntries)
      throw InputError("there are over {} entries, which is the limit. Split them.", kMostEntries);
  }
  std::set<std::string> ids;
  for (const Entry& entry : plan.entries) {
    if (entry.hand_in && !ids.insert(entry.hand_in->id).second)
      throw InputError("two hand-ins are called {}. Rename one.", excerpt(entry.hand_in->id));
  }
  make_names_unique(plan);
}

// By its path, so that a user's plugin of the same name cannot stand in for it.
Entry entry_of(const Rung& rung) {
  const std::size_t keys = rung.player.find(',');
  const fs::path plugin = Catalog::bundled_folder() /
                          fmt::format("{}{}", rung.player.substr(0, keys), kLibraryExtension);
  Entry entry = entry_for(Catalog(fs::current_path(), {}),
                          quote(plugin.string()).append(rung.player.substr(keys)));
  entry.name = rung.name;
  return entry;
}

}  // namespace amazons::host
