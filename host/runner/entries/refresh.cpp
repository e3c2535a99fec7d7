#include "runner/entries/refresh.hpp"

#include <fmt/format.h>
#include <set>

#include "core/base/text.hpp"
#include "players/changes/fingerprint.hpp"
#include "runner/entries/admission.hpp"
#include "runner/entries/entries.hpp"

namespace amazons::host {

namespace {

void ignore_note(const std::string& /*note*/) {}

std::string names_of(const std::vector<Entry>& entries) {
  Words names;
  for (const Entry& entry : entries) names.push_back(excerpt(entry.name));
  return join(names, ", ");
}

}  // namespace

Refresh::Refresh(Plan& plan, fs::path run_folder, NoteListener on_note)
    : plan_(plan), run_folder_(std::move(run_folder)), on_note_(std::move(on_note)) {}

const Intake& Refresh::intake() {
  if (!intake_) intake_.emplace(read_file(kept_defaults(run_folder_), kMiB));
  return *intake_;
}

// A run of release 1.0 does not say, but has the full paths of a folder's entries.
std::vector<fs::path> Refresh::own_classes() const {
  if (!plan_.classes.empty() || !plan_.format->is_contest ||
      !is_of_first_release(plan_.entries.front().fingerprint))
    return plan_.classes;
  const fs::path folder = fs::path(unquote(plan_.entries.front().player)).parent_path();
  const auto is_there = [&](const Entry& entry) {
    return fs::path(unquote(entry.player)).parent_path() == folder;
  };
  if (!folder.is_absolute() || std::ranges::count_if(plan_.entries, is_there) < 2) return {};
  return {folder};
}

std::vector<Entry> Refresh::entries_now(const std::vector<fs::path>& sources,
                                        const NoteListener& on_note) {
  std::vector<Entry> entries;
  for (const fs::path& source : sources) {
    const ClassFolder folder(source, on_note);
    if (!plan_.has_hand_ins() && folder.is_archive()) {
      throw InputError(
          "this run plays its entries where they lie, and {} is an archive. Unpack it, and give "
          "its folder.",
          shown(source));
    }
    std::ranges::move(
        plan_.has_hand_ins()
            ? intake().take_class(folder, plan_.not_entries, on_note)
            : entries_in_folder(Catalog(fs::current_path(), plan_.plugin_folders), source, on_note),
        std::back_inserter(entries));
  }
  return entries;
}

// It gives `now` the name that it has in the run.
bool Refresh::is_news(Entry& now) {
  const Entry* const known = entry_replaced_by(plan_, now);
  const bool is_another =
      known != nullptr && (known->hand_in.has_value() != now.hand_in.has_value() ||
                           (!now.hand_in && fs::path(unquote(known->player)).filename() !=
                                                fs::path(unquote(now.player)).filename()));
  if (is_another) {
    throw InputError(
        "{} has the name of another entry, {}. Rename it, or enter it with --add and ,name=NAME.",
        excerpt(fs::path(unquote(now.player)).filename().string()), excerpt(known->name));
  }
  if (known == nullptr) return true;
  now.name = known->name;
  if (known->dropped) return false;
  if (known->lacks_tool) return true;
  if (now.hand_in) return now.hand_in->digest != known->hand_in.value().digest;
  now.fingerprint = known->fingerprint;
  return has_changed(now, plan_);
}

void Refresh::take_news(EntryChanges& changes, const std::optional<fs::path>& source) {
  const std::vector<fs::path> sources = source ? std::vector{*source} : own_classes();
  if (sources.empty())
    throw InputError(
        "this run's entries were named one by one. Give their folder: --refresh CLASS.");
  std::set<std::string> seen;
  for (Entry& now : entries_now(sources, on_note_)) {
    if (is_news(now)) {
      changes.fresh.push_back(now);
    } else if (Entry* const known = entry_replaced_by(plan_, now); now.hand_in) {
      HandIn& hand_in = known->hand_in.value();
      changes.relabels = changes.relabels || hand_in.is_late != now.hand_in->is_late ||
                         hand_in.student != now.hand_in->student;
      hand_in.is_late = now.hand_in->is_late;
      hand_in.student = now.hand_in->student;
    }
    seen.insert(now.name);
  }
  changes.relabels = changes.relabels || (source && plan_.classes != sources);
  plan_.classes = sources;
  on_note_(changes.fresh.empty() ? "no entry is new or changed."
                                 : "these are new or changed: " + names_of(changes.fresh));

  std::vector<Entry> missing;
  std::ranges::copy_if(plan_.entries, std::back_inserter(missing), [&](const Entry& entry) {
    return entry.hand_in && !entry.dropped && !seen.contains(entry.name);
  });
  if (!missing.empty())
    on_note_("these are not in the class now, and keep their results: " + names_of(missing));
}

void Refresh::mention_news() try {
  std::vector<fs::path> sources = own_classes();
  std::erase_if(sources, [](const fs::path& source) { return !path_exists(source); });
  std::vector<Entry> news;
  for (Entry& now : entries_now(sources, ignore_note)) {
    // A changed entry that plays where it lies is noticed when it is admitted.
    if ((now.hand_in || entry_replaced_by(plan_, now) == nullptr) && is_news(now))
      news.push_back(now);
  }
  if (news.empty()) return;
  on_note_(fmt::format(
      "these are new or changed since the run took in its class, and are left out: {}. {}",
      names_of(news),
      plan_.format->entries_can_change() ? "To take them in, resume with --refresh."
                                         : "Start a new run to take them in."));
} catch (const InputError& error) {
  on_note_(std::string("the class could not be looked at for late entries: ") + error.what());
}

void Refresh::take_named_hand_ins(EntryChanges& changes) {
  if (!plan_.has_hand_ins()) return;
  for (Words* const players : {&changes.add, &changes.replace}) {
    std::erase_if(*players, [&](const std::string& player) {
      if (std::ranges::count(plan_.entries, player, &Entry::name) > 0 || !path_exists(player))
        return false;
      Entry entry = intake().take_one(full_path("." / fs::path(player)));
      const auto known = std::ranges::find(plan_.entries, entry.name, &Entry::name);
      const bool is_known = known != plan_.entries.end() && !known->dropped;
      if (is_known != (players == &changes.replace) || (is_known && !known->hand_in)) {
        throw InputError(
            "{} is the hand-in of {}, whom the run {}.", excerpt(player, 200), excerpt(entry.name),
            is_known ? "already has. Use --replace"
                     : "does not have. Use --add, or name the file after the student's ID");
      }
      if (is_known) {
        // It is a mend, which lasts until the class has something else from that student.
        HandIn& hand_in = entry.hand_in.value();
        const HandIn& before = known->hand_in.value();
        hand_in.digest = before.digest;
        hand_in.is_late = hand_in.is_late || before.is_late;
        hand_in.student = before.student;
      }
      changes.fresh.push_back(entry);
      return true;
    });
  }
}

void Refresh::keep_files() {
  if (!intake_) return;
  for (Entry& entry : plan_.entries) intake_->keep(entry, run_folder_);
}

}  // namespace amazons::host
