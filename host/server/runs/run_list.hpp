// The runs that a page may ask for. A request's name is only ever compared with theirs, so it
// cannot lead anywhere else.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "os/clock.hpp"
#include "server/runs/live_run.hpp"

namespace amazons::host {

struct ListedRun {
  std::string name;
  fs::path folder;
};

// Threads may share one.
class RunList {
 public:
  // The folders that were named, and whichever runs are in `results` at the time of asking.
  RunList(std::vector<fs::path> named, fs::path results)
      : named_(std::move(named)), results_(std::move(results)) {}

  // The named ones come first, in their order.
  std::vector<ListedRun> list() const;

  // Throws InputError.
  std::shared_ptr<LiveRun> open(const std::string& name);

 private:
  struct Opened {
    std::shared_ptr<LiveRun> run;
    Instant asked;
  };

  std::vector<fs::path> named_;
  fs::path results_;
  std::mutex mutex_;
  std::map<std::string, Opened> opened_;
};

}  // namespace amazons::host
