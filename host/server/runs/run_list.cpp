#include "server/runs/run_list.hpp"

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/journal/header.hpp"

namespace amazons::host {

namespace {

constexpr auto kKeptUnwatched = std::chrono::minutes(10);

void add_run(std::vector<ListedRun>& runs, const fs::path& folder) {
  if (std::ranges::count(runs, folder, &ListedRun::folder) > 0) return;
  std::vector<std::string> names;
  for (const ListedRun& run : runs) names.push_back(run.name);
  runs.push_back({unused_name(as_stored(folder.filename().string()), names), folder});
}

}  // namespace

RunList::RunList(const std::vector<fs::path>& named, fs::path results)
    : results_(std::move(results)) {
  for (const fs::path& folder : named) add_run(named_, folder);
}

std::vector<ListedRun> RunList::list() const {
  std::vector<ListedRun> runs = named_;
  for (const fs::path& folder : entries_of(results_)) {
    if (holds_run(folder)) add_run(runs, full_path(folder));
  }
  return runs;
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
