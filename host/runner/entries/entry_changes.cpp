#include "runner/entries/entry_changes.hpp"

#include <numeric>
#include "bots/store/store.hpp"
#include "core/journal/upgrade.hpp"
#include "core/tournament/extend_run.hpp"
#include "core/tournament/versions.hpp"
#include "runner/entries/admission.hpp"
#include "runner/entries/field.hpp"
#include "runner/hand_ins/intake.hpp"

namespace amazons::host {
namespace {

class Reviser {
 public:
  Reviser(const Run& run, const NoteListener& on_note)
      : run_(run), plan_(run.plan()), on_note_(on_note) {
    ++plan_.revision;
  }

  std::optional<Plan> revise(const EntryChanges& changes) {
    if (changes.changes_entries() && !plan_.format->entries_can_change()) {
      throw InputError(
          "--add, --replace, --drop and --refresh need a contest with fixed pairings, such as a "
          "round robin, and this is a {}. Start a new run.",
          plan_.format->name);
    }
    is_changed_ = changes.games && extend_run(plan_, *changes.games);
    is_changed_ |= changes.logs_all && !std::exchange(plan_.logs_all, true);
    for (const std::string& name : changes.drop) existing(name, "").dropped = is_changed_ = true;
    for (const std::string& player : changes.replace) replace(player);
    if (changes.accept_changes) take_all_in_again();
    for (const std::string& player : changes.add) add(player);
    if (changes.refresh) refresh(changes.class_to_refresh);
    if (changes.empty()) mention_news();
    for (Entry& entry : plan_.entries) {
      if (entry.is_failed_by_machine() && entry.is_tried && entry.bot.is_taken_in())
        put(entry, entry);
    }
    if (!is_changed_) return std::nullopt;
    const auto is_late_work = [](const Entry& entry) { return entry.hand_in && !entry.is_tried; };
    if (changes.no_sandbox) plan_.confines_late_work = false;
    if (plan_.confines_late_work && find(is_late_work) != nullptr) plan_.sandbox = true;
    require_games();
    return std::move(plan_);
  }

 private:
  template <class Test>
  Entry* find(Test test) {
    const auto found = std::ranges::find_if(plan_.entries, test);
    return found == plan_.entries.end() ? nullptr : &*found;
  }

  Entry* find_by_id(const std::string& id) {
    return find([&](const Entry& entry) { return entry.hand_in && entry.hand_in->id == id; });
  }

  Entry* find_by_name(const std::string& name) {
    Entry* const named = find([&](const Entry& entry) { return entry.name == name; });
    return named != nullptr ? named : find_by_id(name);
  }

  Entry& existing(const std::string& name, std::string_view way_out) {
    if (Entry* const entry = find_by_name(name)) return *entry;
    Words names;
    for (const Entry& entry : plan_.entries) names.push_back(entry.name);
    throw InputError("the run has no player named '{}'.{}{}", excerpt(name),
                     did_you_mean(name, names), way_out);
  }

  // A late entry gets the contest's defaults, as the others did.
  std::string defaults() {
    const Entry* const other = find([](const Entry& entry) {
      return !entry.bot.defaults.empty() || (entry.can_start && !entry.defaults_file.empty());
    });
    return other == nullptr ? "" : defaults_of(*other);
  }

  std::string defaults_of(const Entry& entry) const {
    if (entry.defaults_file.empty()) return entry.bot.defaults;
    return read_defaults_file(
        moved(run_.folder() / entry.defaults_file, run_.folder() / entry.base, base_of(entry)));
  }

  // The folder in which it was typed may have moved, with the run in its results/.
  fs::path base_of(const Entry& entry) const {
    const fs::path above = run_.folder().parent_path();
    if (is_folder(run_.folder() / entry.base)) return run_.folder() / entry.base;
    fs::path top = above.filename() == "results" ? above.parent_path() : fs::current_path();
    for (auto part = std::next(entry.base.begin()); part != entry.base.end(); ++part) {
      fs::path base = std::accumulate(part, entry.base.end(), top, std::divides());
      if (is_folder(base)) return base;
    }
    return top;
  }

  void put(Entry& entry, Entry fresh) {
    if (fresh.bot.is_taken_in()) fresh.problem = {};
    if (tallies_.empty()) tallies_ = tallies_of(run_);
    tallies_.resize(plan_.entries.size());  // One that has just been added has no games.
    const std::size_t place = &entry - plan_.entries.data();
    change_version(plan_, place, std::move(fresh), tallies_[place]);
    is_changed_ = true;
  }

  void append(Entry fresh) {
    Words names;
    for (const Entry& entry : plan_.entries) names.push_back(entry.name);
    fresh.name = unused_name(fresh.name, names);
    fresh.turns = {plan_.revision};
    plan_.entries.push_back(std::move(fresh));
    is_changed_ = true;
  }

  // With the files that it now has where it came from: for a hand-in, in the run's hand-ins/.
  Entry looked_up_again(const Entry& entry) {
    const fs::path base = base_of(entry);
    const std::string player =
        entry.base.empty()
            ? entry.player
            : replace_all(entry.player, (entry.base / "").string(), (base / "").string());
    const std::string text = defaults_of(entry);
    if (!entry.hand_in) {
      Entry fresh = entry_for(Catalog(base, plan_.plugin_folders), player, text);
      fresh.bot.encoding = entry.bot.encoding;
      fresh.player = player;
      take_in(fresh, plan_);
      return fresh;
    }
    const fs::path path = base / unquote(player);
    if (!path_exists(path)) throw InputError("{} is gone.", shown(path));
    return as_mend(take_hand_in(path, plan_, text, ignore_note), entry);
  }

  // A mend lasts until the class has something else from that student.
  static Entry as_mend(Entry fresh, const Entry& entry) {
    HandIn hand_in = entry.hand_in.value();
    hand_in.is_late = hand_in.is_late || fresh.hand_in.value().is_late;
    if (hand_in.digest.empty()) hand_in.digest = fresh.hand_in.value().digest;
    fresh.player = quote(folder_of(hand_in).generic_string());
    fresh.hand_in = hand_in;
    return fresh;
  }

  void take_all_in_again() {
    for (Entry& entry : plan_.entries) {
      if (entry.dropped || !entry.is_tried || (!entry.can_start && entry.bot.is_taken_in()))
        continue;
      try {
        Entry fresh = looked_up_again(entry);
        // It keeps the terms on which its games so far were played.
        if (!entry.bot.is_taken_in()) {
          for (const auto& [key, value] : limits_after_upgrade(entry, plan_))
            fresh.bot.keys.push_back({key, value});
        }
        if (entry.can_start) take_in(fresh, plan_);
        std::tie(entry.player, entry.base, entry.bot, entry.hand_in) =
            std::tie(fresh.player, fresh.base, fresh.bot, fresh.hand_in);
        entry.defaults_file.clear();
      } catch (const InputError& error) {
        if (entry.can_start)
          on_note_(fmt::format("{} cannot be taken in again: {}", entry.name, error.what()));
      }
    }
    is_changed_ = true;
  }

  // In a class's run, a file or a folder is a hand-in.
  Entry late_entry(const std::string& player) {
    const fs::path path = full_path(player);
    const auto is_there = [&](const Entry& entry) {
      return !entry.hand_in && entry.bot.origin == path;
    };
    if (plan_.has_hand_ins() && path_exists(path) && find(is_there) == nullptr)
      return take_hand_in(path, plan_, defaults(), on_note_);
    Entry fresh = with_encoding(
        entry_for(Catalog(fs::current_path(), plan_.plugin_folders), player, defaults()), plan_);
    take_in(fresh, plan_);
    return fresh;
  }

  void add(const std::string& player) {
    Entry fresh = late_entry(player);
    Entry* const entry = find_by_name(fresh.name);
    if (entry != nullptr && !entry->dropped) {
      throw InputError(
          "the run already has {}. Use --replace for a mended entry, or give this one another "
          "name.",
          fresh.name);
    }
    entry == nullptr ? append(std::move(fresh)) : put(*entry, std::move(fresh));
  }

  void replace(const std::string& player) {
    if (Entry* const entry = find_by_name(player)) return put(*entry, latest_of(*entry));
    if (go_back(player)) return;
    Entry fresh = late_entry(player);
    const auto is_there = [&](const Entry& entry) {
      return !entry.hand_in && entry.bot.command.empty() && entry.bot.origin == fresh.bot.origin;
    };
    Entry& entry =
        std::ranges::count_if(plan_.entries, is_there) == 1
            ? *find(is_there)
            : existing(fresh.name, fresh.hand_in
                                       ? " Use --add, or name the file after the student's ID."
                                       : " Add ,name=NAME to say which one it replaces.");
    if (fresh.hand_in && !entry.hand_in)
      throw InputError("{} is no hand-in. Name another file.", entry.name);
    // The class's own file is no mend.
    const bool is_mend = fresh.hand_in && !is_inside_any(full_path(player), plan_.classes);
    put(entry, is_mend ? as_mend(std::move(fresh), entry) : std::move(fresh));
  }

  // For NAME@VERSION, or the folder of that version in the run.
  bool go_back(const std::string& text) {
    const fs::path path = full_path(text);
    for (Entry& entry : plan_.entries) {
      for (const Entry& other : entry.other_versions) {
        const std::string number = fmt::format("@{}", other.version);
        const bool is_named =
            text == entry.name + number ||
            (entry.hand_in && (text == entry.hand_in->id + number ||
                               path == run_.folder() / (folder_of(*entry.hand_in) += number)));
        if (!is_named && path != run_.folder() / kStoreFolder / other.bot.digest) continue;
        if (!other.bot.is_taken_in())
          throw InputError("the run has no files of {}.", excerpt(text));
        Entry fresh = other;
        if (fresh.hand_in) fresh.hand_in->digest = entry.hand_in.value_or(*fresh.hand_in).digest;
        put(entry, std::move(fresh));
        return true;
      }
    }
    return false;
  }

  // What the user may have changed: for a hand-in its copy in the run, or else its class's.
  Entry latest_of(const Entry& entry) {
    Entry fresh = looked_up_again(entry);
    const bool has_files =
        fresh.bot.is_taken_in() && entry.hand_in && !entries_of(stored_files(fresh.bot)).empty();
    if (!entry.hand_in || (has_files && fresh.bot.digest != entry.bot.digest)) return fresh;
    if (!class_news_) class_news_ = news(plan_.classes, ignore_note);
    for (const Entry& now : *class_news_) {
      if (now.hand_in.value().id == entry.hand_in->id) return now;
    }
    return fresh;
  }

  // The hand-ins of those classes that are new or changed.
  std::vector<Entry> news(const std::vector<fs::path>& classes, const NoteListener& on_note) {
    std::vector<Entry> news;
    for (const fs::path& source : classes) {
      if (!path_exists(source)) continue;
      TakenClass taken =
          hand_ins_of(ClassFolder(source, on_note, plan_.encoding), plan_, defaults(), on_note);
      misfiled_.merge(taken.misfiled);
      for (Entry& now : taken.entries) {
        const HandIn& hand_in = now.hand_in.value();
        const Entry* const known = find_by_id(hand_in.id);
        seen_[hand_in.id] = hand_in;
        // An ID that was dropped as misread may be another student's.
        if (known == nullptr || (known->dropped ? known->hand_in.value().student != hand_in.student
                                                : !has_digest(now, known->hand_in.value().digest)))
          news.push_back(std::move(now));
      }
    }
    return news;
  }

  void refresh(const std::optional<fs::path>& source) {
    if (!plan_.has_hand_ins() || (!source && plan_.classes.empty()))
      throw InputError(
          "this run has no class. Name its entries with --add or --replace, or start a new run.");
    if (source) is_changed_ |= std::exchange(plan_.classes, {*source}) != plan_.classes;
    for (const fs::path& path : plan_.classes) {
      if (!path_exists(path))
        throw InputError("there is no class {}. Name it: --refresh CLASS", shown(path));
    }
    Words names;
    for (Entry& now : news(plan_.classes, on_note_)) {
      Entry* const known = find_by_id(now.hand_in.value().id);
      names.push_back(excerpt(known == nullptr ? now.name : known->name));
      // The student may have handed in just what a mend has.
      if (known != nullptr && !known->dropped && known->bot.plays_like(now.bot)) continue;
      known == nullptr ? append(std::move(now)) : put(*known, std::move(now));
    }
    on_note_(names.empty() ? "no entry is new or changed."
                           : "these are new or changed: " + join(names, ", "));
    for (const auto& [wrong, right] : misfiled_) {
      if (seen_.contains(wrong)) continue;
      find_by_id(wrong)->dropped = is_changed_ = true;
      on_note_(fmt::format("the entry {} is dropped, since its files are those of {}.",
                           excerpt(wrong), excerpt(right)));
    }
    Words missing;
    for (Entry& entry : plan_.entries) {
      if (!entry.hand_in || entry.dropped) continue;
      if (const auto now = seen_.find(entry.hand_in->id); now == seen_.end()) {
        missing.push_back(excerpt(entry.name));
      } else if (entry.hand_in != now->second &&
                 (entry.other_versions.empty() || entry.bot.digest == now->second.digest)) {
        entry.hand_in = now->second;
        is_changed_ = true;
      }
    }
    if (!missing.empty())
      on_note_("these are not in the class now, and keep their results: " + join(missing, ", "));
  }

  void mention_news() try {
    if (find([](const Entry& entry) { return entry.can_start && !entry.bot.is_taken_in(); }))
      return;
    const bool can_change = plan_.format->entries_can_change();
    Words names;
    for (const Entry& now : news(plan_.classes, ignore_note)) names.push_back(excerpt(now.name));
    if (!names.empty()) {
      on_note_(fmt::format(
          "these are new or changed since the run took in its class, and are left out: {}. {}",
          join(names, ", "),
          can_change ? "To take them in, resume with --refresh."
                     : "Start a new run to take them in."));
    }
    for (const Entry& entry : plan_.entries) {
      const BotSource& bot = entry.bot;
      if (entry.dropped || bot.bundled || bot.digest.empty() ||
          !path_exists(run_.folder() / bot.origin) ||
          looked_up_again(entry).bot.digest == bot.digest)
        continue;
      on_note_(fmt::format("{} has changed, and the run keeps to what was entered. {}", entry.name,
                           can_change ? "To play the new files: --replace " + quote(entry.name)
                                      : "Start a new run to play the new files."));
    }
  } catch (const InputError& error) {
    on_note_(std::string("the entries could not be looked at for changes: ") + error.what());
  }

  void require_games() const {
    if (std::ranges::any_of(std::span(plan_.entries).first(plan_.opponents), &Entry::dropped))
      throw InputError(
          "an opponent of the marks cannot be dropped. Change the contest file, and grade again.");
    const auto both_play = [&](const auto& pair) {
      return !plan_.entries[pair.first].dropped && !plan_.entries[pair.second].dropped;
    };
    if (plan_.format->entries_can_change() &&
        std::ranges::none_of(plan_.format->fixed_pairings(plan_.size()), both_play))
      throw InputError("that would leave no games. Keep two players, and a gauntlet's first one.");
    if (plan_.entries.size() > kMostEntries || most_games_of(plan_) > kMostGames)
      throw InputError("that would pass the limit of {} entries or {} games.", kMostEntries,
                       kMostGames);
  }

  const Run& run_;
  Plan plan_;
  const NoteListener& on_note_;
  std::map<std::string, HandIn> seen_;  // In the classes, by their IDs.
  std::map<std::string, std::string> misfiled_;
  std::vector<EntryTally> tallies_;
  std::optional<std::vector<Entry>> class_news_;
  bool is_changed_ = false;
};

}  // namespace

std::optional<Plan> revised_plan(const Run& run, const EntryChanges& changes,
                                 const NoteListener& on_note) {
  return Reviser(run, on_note).revise(changes);
}

}  // namespace amazons::host
