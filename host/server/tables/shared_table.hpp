// A table, shared by the requests, its bots and an alarm that keeps its game going.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "os/alarm.hpp"
#include "server/analysis/analysis_service.hpp"
#include "server/tables/live_table.hpp"

namespace amazons::host {

class SharedTable {
 public:
  SharedTable(const House& house, std::string id, FolderLock lock, StoredGame game);
  ~SharedTable();

  // For what leaves the game as it is.
  template <class Use>
  auto use(const Use& work) {
    const std::scoped_lock lock(mutex_);
    catch_up();
    return work(live_);
  }

  // Returns the caller's view after the change, as JSON, once that is on the disk.
  std::string change(const Caller& caller, const std::function<void(LiveTable&, Role)>& apply);

  // It has a lock and an alarm of its own, so that it holds up no move.
  AnalysisService& analysis();

  // Nobody follows it, nothing will happen, and nothing would be lost.
  bool is_idle();
  void close();

 private:
  void note_news();
  bool advance_if_due();
  void catch_up();
  void publish();
  Instant keep_going();

  std::mutex mutex_;
  Alarm alarm_;
  std::atomic<bool> has_news_ = true;
  bool is_published_ = true;
  Instant due_;
  Instant published_at_;
  LiveTable live_;  // Its bots call note_news until they end, so it comes after what that uses.
  std::unique_ptr<AnalysisService> analysis_;
};

}  // namespace amazons::host
