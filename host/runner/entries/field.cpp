#include "runner/entries/field.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "players/find/bot_file.hpp"
#include "runner/entries/entries.hpp"
#include "sources/languages.hpp"

namespace amazons::host {

namespace {

// Students keep their IDs, so it is an opponent that gives way.
void make_names_unique(Plan& plan) {
  std::vector<std::string> names;
  for (const bool is_hand_in : {true, false}) {
    for (Entry& entry : plan.entries) {
      if (entry.hand_in.has_value() == is_hand_in)
        entry.name = names.emplace_back(unused_name(entry.name, names));
    }
  }
}

}  // namespace

Field::Field(Words texts, const std::function<bool(const std::string&)>& is_class,
             NoteListener on_note)
    : texts_(std::move(texts)), on_note_(std::move(on_note)) {
  for (const std::string& text : texts_) {
    if (is_class(text)) classes_.try_emplace(text, full_path("." / fs::path(text)), on_note_);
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

// A folder that release 1.0 could play keeps its entries.
bool Field::takes_hand_ins(const ClassFolder& folder, const Catalog& catalog) const {
  if (folder.is_archive()) return true;
  const std::size_t entries =
      entries_in_folder(catalog, folder.folder(), [](const std::string&) {}).size();
  if (entries == 0 || entries > 1 || texts_.size() > 1) return entries == 0;
  return std::ranges::any_of(entries_of(folder.folder()), [](const fs::path& path) {
    return is_file(path) && (archive_stem(path) || language_of(path) != nullptr);
  });
}

std::string Field::defaults_of(const ContestFile* contest) const {
  for (const auto& [text, folder] : classes_) {
    const auto file = find_file(folder.folder(), kDefaultsFile);
    if (!file) continue;
    if (contest != nullptr && contest->defaults) {
      throw InputError(
          "{} has a defaults.toml, and {} has [defaults]. Keep only the second, which students get "
          "too.",
          shown(folder.source()), shown(contest->path));
    }
    read_bot_files(folder.folder(), {*file});  // A mistake in it is the organiser's.
    return read_file(*file, kMiB);
  }
  return contest != nullptr ? contest->defaults.value_or("") : "";
}

std::shared_ptr<const Intake> Field::enter(Plan& plan, const Catalog& catalog,
                                           const ContestFile* contest, bool as_hand_ins) const {
  std::shared_ptr<const Intake> intake;
  const auto opened_intake = [&]() -> const Intake& {
    if (!intake) intake = std::make_shared<const Intake>(defaults_of(contest));
    return *intake;
  };
  for (const std::string& text : texts_) {
    const auto found = classes_.find(text);
    if (found != classes_.end()) {
      const ClassFolder& folder = found->second;
      plan.classes.push_back(folder.source());
      std::ranges::move(contest != nullptr || takes_hand_ins(folder, catalog)
                            ? opened_intake().take_class(folder, plan.not_entries, on_note_)
                            : entries_in_folder(catalog, folder.folder(), on_note_),
                        std::back_inserter(plan.entries));
    } else if (as_hand_ins) {
      plan.entries.push_back(opened_intake().take_one(full_path("." / fs::path(text))));
    } else {
      const bool has_defaults = contest != nullptr && names_path(catalog, text);
      plan.entries.push_back(
          entry_for(catalog, text, has_defaults ? opened_intake().defaults_file() : fs::path()));
    }
    if (plan.entries.size() > kMostEntries) {
      throw InputError("there are over {} entries, which is the limit. Split them.", kMostEntries);
    }
  }
  make_names_unique(plan);
  return intake;
}

}  // namespace amazons::host
