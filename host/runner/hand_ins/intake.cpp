#include "runner/hand_ins/intake.hpp"

#include <set>

#include "bots/settings/bot_file.hpp"
#include "bots/settings/contest_file.hpp"
#include "bots/sources/survey.hpp"
#include "bots/store/store.hpp"
#include "bots/store/unpack.hpp"
#include "core/base/digest.hpp"
#include "core/journal/header.hpp"
#include "os/decoding.hpp"
#include "os/machine_fault.hpp"
#include "runner/hand_ins/owners.hpp"
#include "runner/run_folder.hpp"

namespace amazons::host {
namespace {

constexpr std::string_view kIsAClass =
    "it is a download of several students' work, and no hand-in. Give it as the class.";

Students students_of(const Plan& plan) {
  Students students;
  for (const Entry& entry : plan.entries)
    if (entry.hand_in && !entry.dropped) students[entry.hand_in->id] = entry.hand_in->student;
  return students;
}

bool may_be_program(const fs::path& path) {
  constexpr std::array kOtherPrograms{".exe", ".jar", ".class"};
  return is_folder(path) || archive_stem(path) || is_library(path) ||
         any_language_of(path) != nullptr ||
         std::ranges::count(kOtherPrograms, lower(path.extension().string())) > 0 ||
         (!path.has_extension() && is_executable(path));
}

// Other files still call it by its old name, unless the number was its author's own.
void undo_repeat_numbers(const fs::path& folder) {
  const std::vector<fs::path> files = entries_of(folder);
  std::string texts;
  for (const fs::path& file : files) {
    if (language_of(file) != nullptr || file.extension() == ".toml")
      texts += read_start_of_file(file, kMiB);
  }
  std::map<std::string, std::vector<fs::path>> by_old_name;
  for (const fs::path& file : files)
    by_old_name[without_repeat_number(file.filename().string())].push_back(file);
  for (const auto& [old_name, alike] : by_old_name) {
    const std::string stem = alike[0].stem().string();
    const auto is_mentioned = [&](const std::string& word) {
      return texts.find(word) != std::string::npos;
    };
    if (alike.size() == 1 && !path_exists(folder / old_name) &&
        std::ranges::none_of(Words{alike[0].filename().string(), stem + '"', stem + '\''},
                             is_mentioned))
      fs::rename(alike[0], folder / old_name);
  }
}

// Puts them into one folder, under the names that their author gave them.
void gather_files(const std::vector<ClassItem>& items, const fs::path& folder) {
  Room room = kRoomForHandIn;
  const bool has_folder = std::ranges::any_of(items, is_folder, &ClassItem::path);
  for (const auto& [path, full_name, problem, owner] : items) {
    if (!problem.empty()) throw InputError("{}", problem);
    if (!owner.is_from_download() && has_folder && !is_folder(path) && may_be_program(path)) {
      throw InputError("it is there twice, as a folder and as {}. Keep one.",
                       excerpt(owner.own_name, 200));
    }
    if (is_forbidden(path)) throw missing_tool(fmt::format("you may not read {}.", shown(path)));
    const std::string name = owner.own_name.empty() ? full_name : owner.own_name;
    fs::path to = folder / (name == "." || name == ".." ? "_" : name);
    while (path_exists(to)) to.replace_filename("_" + to.filename().string());
    // Moodle's folder of uploads comes before that of typed text, and is the bot's own.
    if (owner.named_by == Owner::NamedBy::moodle && is_folder(path) && !path_exists(folder))
      to = folder;
    FileList files(FileList::LinksOut::left_out, is_no_bots);
    files.add(path, room);
    files.copy(path, to);
  }
  if (!has_folder && items.front().owner.named_by == Owner::NamedBy::canvas)
    undo_repeat_numbers(folder);
}

Entry take(const std::vector<ClassItem>& items, const std::string& defaults,
           const std::string& encoding, const Room& room = kRoomForHandIn) {
  const Owner& owner = items.front().owner;
  const auto is_late = [](const ClassItem& item) { return item.owner.is_late; };
  HandIn hand_in{owner.id, owner.name, std::ranges::any_of(items, is_late)};
  Entry entry{.name = owner.id,
              .player = quote(folder_of(hand_in).generic_string()),
              .bot = {.name = owner.id,
                      .origin = items.front().path,
                      .defaults = defaults,
                      .encoding = encoding}};
  try {
    std::optional<ScratchFolder> gathered;
    if (items.size() > 1 || !is_folder(entry.bot.origin) || is_forbidden(entry.bot.origin)) {
      entry.bot.origin = gathered.emplace().path() / "bot";
      gather_files(items, entry.bot.origin);
    }
    entry.bot.origin = full_path(entry.bot.origin);
    const Distrust distrust{.room = room};
    const BotSource stored = store_bot(entry.bot, &distrust);
    if (!owner.is_from_download() && holds_a_download(stored_files(stored)))
      throw InputError("{}", kIsAClass);
    entry.bot = stored;
  } catch (const InputError& error) {
    entry.problem = error.failure();
  } catch (const std::system_error& error) {
    if (is_machine_fault(error.code())) throw;
    entry.problem = {fmt::format("its files cannot be read: {}.", error.code().message())};
  }
  entry.bot.origin = folder_of(hand_in);
  hand_in.digest = entry.bot.digest.empty() ? as_stored(entry.problem.cause) : entry.bot.digest;
  entry.hand_in = hand_in;
  return entry;
}

std::string_view why_not_students(const fs::path& path, const std::vector<fs::path>& not_entries) {
  const auto is_within = [&](const fs::path& named) { return is_inside(named, path); };
  if (std::ranges::any_of(not_entries, is_within)) return "belong to the contest";
  const std::string name = path.filename().string();
  const bool is_hidden = name.starts_with('.') && (is_clutter(path) || !owner_in_download(name));
  if (is_hidden || name == "__MACOSX" || name == "__pycache__")
    return "are hidden, or left by a tool";
  const bool is_beside_run =
      is_folder(path.parent_path() / kStoreFolder) && is_written_by_runs(path);
  return is_beside_run || holds_only_results(path) ? "hold only the results of runs" : "";
}

// The same names may have been read in another way before: among fewer files, or by an earlier
// release.
std::map<std::string, std::string> misfiled_among(const Students& known,
                                                  const std::vector<ClassItem>& items,
                                                  const ClassFolder& folder) {
  Students now;
  std::map<std::pair<std::string, std::string>, std::string> other_readings;
  for (const ClassItem& item : items) {
    now[item.owner.id] = item.owner.name;
    std::vector<Owner> owners = possible_owners(item.name);
    const std::string raw = folder.raw_name(item.path);
    for (const std::string& part : {raw, raw.substr(0, raw.find('\\'))})
      owners.push_back(plain_owner(item.path, is_utf8(part) ? part : storable_name(part)));
    for (const Owner& owner : owners) other_readings[{owner.id, owner.name}] = item.owner.id;
  }
  std::map<std::string, std::string> misfiled;
  for (const auto& [id, name] : known) {
    if (now.contains(id)) continue;
    if (const auto found = other_readings.find({id, name}); found != other_readings.end())
      misfiled[id] = found->second;
    for (const Owner& owner : possible_owners(id))
      if (now.contains(owner.id) && now[owner.id] == owner.name) misfiled[id] = owner.id;
  }
  return misfiled;
}

}  // namespace

TakenClass take_class(const ClassFolder& folder, const Plan& plan, const std::string& defaults,
                      const NoteListener& on_note) {
  std::map<std::string_view, Words> passed_over;  // By their cause.
  std::vector<ClassItem> items;
  for (const auto& [path, problem] : folder.items()) {
    const std::string name = storable_name(path.filename().string(), plan.encoding);
    if (equal_ignoring_case(name, kContestFile) || equal_ignoring_case(name, kDefaultsFile))
      continue;
    const std::string_view cause = why_not_students(path, plan.not_entries);
    if (cause.empty()) items.push_back({path, name, problem});
    if (!cause.empty()) passed_over[cause].push_back(excerpt(name, 200));
  }
  const auto undecoded = std::ranges::find_if(items, [&](const ClassItem& item) {
    const std::string raw = folder.raw_name(item.path);
    return !is_utf8(raw) && (plan.encoding.empty() || !decode_to_utf8(raw, plan.encoding));
  });
  if (undecoded != items.end()) {
    on_note(fmt::format(
        "some names in {} are not in {}. If {} is misspelt, start the run with the right "
        "--encoding, such as gbk or big5.",
        shown(folder.source()), plan.encoding.empty() ? "UTF-8" : excerpt(plan.encoding),
        excerpt(undecoded->name, 200)));
  }
  const Students known = students_of(plan);
  settle_owners(items, known, on_note);
  std::map<std::string, std::vector<ClassItem>> by_id;
  for (const ClassItem& item : items) by_id[item.owner.id].push_back(item);
  if (by_id.size() > kMostEntries)
    throw InputError("there are over {} entries, which is the limit. Split them.", kMostEntries);

  std::vector<Entry> entries;
  const auto shows_student = [](const ClassItem& item) {
    return item.owner.is_from_download() || !item.problem.empty() || may_be_program(item.path);
  };
  for (const auto& [id, own] : by_id) {
    if (std::ranges::any_of(own, shows_student)) {
      entries.push_back(take(own, defaults, plan.encoding));
    } else {
      for (const ClassItem& item : own)
        passed_over["are neither programs, archives nor folders"].push_back(
            excerpt(item.owner.own_name, 200));
    }
  }
  const std::string source = shown(folder.source());
  for (const auto& [cause, names] : passed_over)
    on_note(fmt::format("these in {} are not entries, since they {}: {}", source, cause,
                        join(names, ", ")));
  if (entries.empty()) {
    throw InputError(
        "{} has no hand-ins. It needs a source, an archive or a folder for each student.", source);
  }
  if (entries.size() == 1 && entries.front().problem.cause == kIsAClass)
    throw InputError("{} in {}: {}", excerpt(entries.front().name), source, kIsAClass);
  return {std::move(entries), misfiled_among(known, items, folder)};
}

Entry take_hand_in(const fs::path& path, const Plan& plan, const std::string& defaults,
                   const NoteListener& on_note, const Room& room) {
  std::vector<ClassItem> items{{path, storable_name(path.filename().string(), plan.encoding)}};
  settle_owners(items, students_of(plan), on_note);
  return take(items, defaults, plan.encoding, room);
}

Entry as_hand_in(BotSource bot, HandIn hand_in) {
  bot.name = hand_in.id;
  bot.origin = folder_of(hand_in);
  hand_in.digest = bot.digest;
  return {.name = hand_in.id,
          .player = quote(bot.origin.generic_string()),
          .bot = bot,
          .hand_in = hand_in};
}

bool has_digest(const Entry& hand_in, const std::string& digest) {
  if (digest.size() != Digest().text().size() || !hand_in.bot.is_taken_in())
    return digest == hand_in.hand_in.value().digest;
  // A journal of version 1 has this kind, and only the files can tell whether it is theirs.
  // Those releases kept the empty folders of a folder, but not those of an archive.
  return std::ranges::any_of(std::array{true, false}, [&](bool keeps_empty) {
    Digest old;
    const std::function<void(const fs::path&)> add = [&](const fs::path& path) {
      if (!keeps_empty && is_folder(path) && files_under(path).empty()) return;
      old.add(path.filename().string());
      if (!fs::is_symlink(path) && is_file(path)) old.add(read_file(path, SIZE_MAX));
      if (!fs::is_symlink(path)) std::ranges::for_each(entries_of(path), add);
      old.add("");
    };
    std::ranges::for_each(entries_of(stored_files(hand_in.bot)), add);
    old.add("");
    return digest == old.text();
  });
}

// It stays the same when others join the class, and differs for IDs that are made safe alike.
fs::path folder_of(const HandIn& hand_in) {
  const std::string safe = safe_file_name(hand_in.id);
  Digest digest;
  digest.add(hand_in.id);
  const bool is_plain = safe == hand_in.id && safe.find('@') == std::string::npos;
  return fs::path(kHandInsFolder) / (is_plain ? safe : safe + "-" + digest.text());
}

void show_hand_ins(const Plan& plan, const fs::path& run_folder, bool is_revised) {
  for (const Entry& entry : plan.entries) {
    if (!entry.hand_in) continue;
    const auto show = [&](const Entry& version, const fs::path& copy, bool is_new) {
      if (is_folder(copy) && !entries_of(copy).empty()) {
        const std::string digest = digest_of_folder(copy);
        const auto has_it = [&](const Entry& other) { return other.bot.digest == digest; };
        const bool is_stored = std::ranges::any_of(entry.other_versions, has_it);
        if (has_it(version) || (!is_stored && !is_new)) return;
        is_stored ? remove_folder_whole(copy) : set_aside(copy, run_folder);
      }
      fs::create_directories(copy);
      if (version.bot.digest.empty()) return;
      fs::remove(copy);
      copy_folder_whole(run_folder / kStoreFolder / version.bot.digest, copy);
    };
    const fs::path copy = run_folder / folder_of(*entry.hand_in);
    show(entry, copy, is_revised && entry.turns.back() == plan.revision);
    for (const Entry& other : entry.other_versions)
      if (other.bot.is_taken_in())
        show(other, fmt::format("{}@{}", copy.string(), other.version), false);
  }
}

}  // namespace amazons::host
