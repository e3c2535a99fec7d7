#include "runner/run_folder.hpp"

#include "bots/spec/own_files.hpp"
#include "core/base/text.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

fs::path make_results_folder() {
  const std::string name = local_time("%Y-%m-%d_%H%M%S");
  std::error_code error;
  fs::create_directories("results", error);
  for (int attempt = 1; !error; ++attempt) {
    const fs::path folder =
        fs::path("results") / (attempt == 1 ? name : fmt::format("{}_{}", name, attempt));
    if (fs::create_directory(folder, error)) return full_path(folder);
  }
  throw std::system_error(error, "cannot make a folder under results/ (--out chooses another)");
}

}  // namespace

Claim::Claim(const std::optional<fs::path>& wanted, bool waits)
    : folder_(wanted ? fs::weakly_canonical(fs::absolute(*wanted)) : make_results_folder()),
      is_made_(!wanted || !path_exists(folder_)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  throw_if_machine_fault(error, folder_);
  if (error) throw InputError("--out {} cannot be made: {}.", shown(folder_), error.message());
  folder_ = full_path(folder_);
  lock_.emplace(folder_, [&] {
    if (!waits)
      throw InputError("another run is beginning in {}. Choose another --out.", shown(folder_));
  });
}

void Claim::begin(const Words& command) {
  for (const fs::path& path : entries_of(folder_)) {
    const bool is_users_journal = path.filename().string().starts_with("games") &&
                                  path.extension() == ".jsonl" && !is_file(folder_ / kStartFile);
    if (is_users_journal || (is_written_by_runs(path) && path.filename() != kStoreFolder))
      throw InputError("the run would write over {}. Choose another --out.", shown(path));
  }
  write_file(folder_ / kStartFile, quote(fs::current_path().string()) + ' ' + join_words(command));
}

void Claim::release() {
  std::error_code ignored;
  fs::remove(folder_ / kStartFile, ignored);
  lock_.reset();
  // These go only if they are empty.
  if (is_made_ && fs::remove(folder_, ignored) && folder_.parent_path().filename() == "results")
    fs::remove(folder_.parent_path(), ignored);
}

Words unfinished_command(const fs::path& folder) {
  return is_file(folder / kStartFile) ? split_words(read_file(folder / kStartFile, 4 * kMiB))
                                      : Words();
}

void set_aside(const fs::path& path, const fs::path& run_folder) {
  fs::path to = moved(path, run_folder, run_folder / "replaced");
  while (path_exists(to)) to.replace_filename("_" + to.filename().string());
  fs::create_directories(to.parent_path());
  fs::rename(path, to);
}

}  // namespace amazons::host
