// The tables that a server has open. One is opened from the library when it is asked for, and
// closed when it has been idle for a while, so memory goes only to the games in use. Threads may
// share this.
#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/tables/shared_table.hpp"

namespace amazons::host {

class Tables {
 public:
  // `first` is the game of a tab that names none, until the owner has turned to another.
  Tables(House house, StoredGame first);

  const House& house() const { return house_; }

  // Throws a Refusal, or as Library does.
  std::shared_ptr<SharedTable> open(const std::string& id, const Caller& caller);
  // Returns its id. Throws InputError.
  std::string create(StoredGame game, const Tempo& tempo = {});
  void remove(const std::string& id);

  std::string current();
  void make_current(const std::string& id);
  // Who sits at that game, and how fast they play; or the same of the first, if it is not open.
  StoredGame setting_of(const std::string& id);
  // A tab of the owner's turns away from it. Unless others follow it, no person's clock runs on.
  void leave(const std::string& id);
  // On those who listen with that link, at every table.
  void hang_up_on(const std::string& link);

 private:
  struct Opened {
    std::shared_ptr<SharedTable> table;
    Instant asked;
  };
  using OpenTables = std::map<std::string, Opened>;

  std::shared_ptr<SharedTable> find(const std::string& id);
  std::shared_ptr<SharedTable> add(const std::string& id, FolderLock lock, const StoredGame& game);
  void close_idle();
  void close(OpenTables::iterator opened);

  House house_;
  StoredGame first_;
  std::mutex mutex_;
  std::string current_;
  std::vector<std::future<void>> closing_;  // A bot that is being built is slow to go.
  OpenTables open_;
  Alarm sweeper_;
};

}  // namespace amazons::host
