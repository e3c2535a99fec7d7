#include "league/folders.hpp"

#include "bots/settings/contest_file.hpp"
#include "bots/spec/own_files.hpp"
#include "core/base/errors.hpp"
#include "os/folders.hpp"

namespace amazons::host {
namespace {

// The league goes on meanwhile, so a file may be gone by its turn. Drafts and locks are no part of
// it.
void copy_what_stays(const fs::path& from, const fs::path& to) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(from, error);
  if (fs::is_directory(status)) {
    fs::create_directory(to);
    for (const fs::path& entry : entries_of(from)) {
      const std::string name = entry.filename().string();
      if (!is_scratch(entry) && !name.starts_with(".draft-")) copy_what_stays(entry, to / name);
    }
  } else if (fs::exists(status)) {
    fs::copy(from, to, fs::copy_options::copy_symlinks, error);
  }
  if (error && error != std::errc::no_such_file_or_directory)
    throw std::system_error(error, "cannot copy " + shown(from));
}

}  // namespace

fs::path prepare_league_folder(const fs::path& folder) {
  if (!holds_league(folder)) {
    // A contest file may have its openings and its opponents beside it.
    const bool has_terms = find_file(folder, kContestFile).has_value();
    const auto is_in_the_way = [&](const fs::path& path) {
      const std::string name = path.filename().string();
      constexpr std::array<std::string_view, 6> kOwn{"uploads",    "batches",    kStoreFolder,
                                                     kFinalFolder, kMarksFolder, kTablesFolder};
      return has_terms ? std::ranges::count(kOwn, name) > 0 : !name.starts_with('.');
    };
    if (is_file(folder) || std::ranges::any_of(entries_of(folder), is_in_the_way)) {
      throw InputError(
          "{} is no league's folder, and holds other things. Name a new or an empty one.",
          shown(folder));
    }
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error)
      fs::permissions(folder, fs::perms::owner_all, error);  // It will hold other people's sources.
    if (error) throw InputError("{} cannot be made: {}.", shown(folder), error.message());
  }
  Database::prepare(full_path(folder));
  return full_path(folder);
}

fs::path folder_of_upload(const fs::path& league, Id version) {
  return league / "uploads" / std::to_string(version);
}

fs::path folder_of_batch(const fs::path& league, Id batch, const std::string& kind) {
  constexpr Id kBatchesInFolder = 1000;
  return kind == kFinalFolder ? league / kind
                              : league / "batches" / std::to_string(batch / kBatchesInFolder) /
                                    std::to_string(batch);
}

// The database goes first. Whatever it names was on the disk before, and is never taken away.
void back_up_league(const fs::path& league, const fs::path& copy) {
  if (!holds_league(league))
    throw InputError("{} holds no league. Name its folder.", shown(league));
  if (path_exists(copy) || is_inside(fs::weakly_canonical(fs::absolute(copy)), full_path(league))) {
    throw InputError(
        "--backup {} exists already, or lies in the league. Name a new folder elsewhere.",
        shown(copy));
  }
  const fs::path target = fs::absolute(copy / "").parent_path();
  fs::create_directories(target.parent_path());
  const ScratchFolder scratch(target.parent_path());
  const fs::path draft = scratch.path() / "league";
  fs::create_directory(draft);
  fs::permissions(draft, fs::perms::owner_all);
  Database(league).rows("VACUUM INTO ?", (draft / kDatabaseFile).string());
  Database(draft).rows("PRAGMA journal_mode = WAL");
  for (const fs::path& entry : entries_of(league)) {
    if (!entry.filename().string().starts_with(kDatabaseFile))
      copy_what_stays(entry, draft / entry.filename());
  }
  fs::rename(draft, target);
}

}  // namespace amazons::host
