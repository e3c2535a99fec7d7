#include "server/runs/run_list.hpp"

#include <algorithm>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/journal/header.hpp"

namespace amazons::host {

namespace {

constexpr auto kKeptUnwatched = std::chrono::minutes(10);

// Without repeats. A name that is taken gets a number.
std::vector<ListedRun> with_names(const std::vector<fs::path>& folders) {
  std::vector<ListedRun> runs;
  std::set<fs::path> listed;
  std::set<std::string> names;
  for (const fs::path& folder : folders) {
    if (!listed.insert(folder).second) continue;
    std::string name = as_stored(folder.filename().string());
    if (names.contains(name)) name = unused_name(name, {names.begin(), names.end()});
    names.insert(name);
    runs.push_back({name, folder});
  }
  return runs;
}

}  // namespace

std::vector<ListedRun> RunList::list() const {
  std::vector<fs::path> folders = named_;
  for (const fs::path& folder : entries_of(results_)) {
    if (holds_run(folder)) folders.push_back(full_path(folder));
  }
  return with_names(folders);
}

std::shared_ptr<LiveRun> RunList::open(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const Instant now = Clock::now();
  std::erase_if(opened_,
                [&](const auto& item) { return now > item.second.asked + kKeptUnwatched; });
  if (!opened_.contains(name)) {
    const std::vector<ListedRun> runs = list();
    const auto found = std::ranges::find(runs, name, &ListedRun::name);
    if (found == runs.end()) {
      throw InputError("There is no run called '{}' here. Choose one under Results, on the board.",
                       excerpt(name));
    }
    opened_[name].run = std::make_shared<LiveRun>(found->folder);
  }
  opened_[name].asked = now;
  return opened_[name].run;
}

}  // namespace amazons::host
