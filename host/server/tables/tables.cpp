#include "server/tables/tables.hpp"

#include <algorithm>

#include "core/base/platform.hpp"
#include "core/game/game_json.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

// A tab in the background does not listen, and should find its bot where it left it.
constexpr std::chrono::minutes kKeptIdle{10};
constexpr std::size_t kMostIdleTables = 12;
constexpr std::chrono::seconds kBetweenSweeps{30};
constexpr std::size_t kLongestNameAtTable = 4000;

const Caller kOwner{Access::owner};

}  // namespace

Tables::Tables(House house, StoredGame first) : house_(std::move(house)), first_(std::move(first)) {
  sweeper_.start([this] {
    const std::scoped_lock lock(mutex_);
    close_idle();
    return Clock::now() + kBetweenSweeps;
  });
}

std::shared_ptr<SharedTable> Tables::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = open_.find(id);
  return found == open_.end() ? nullptr : found->second.table;
}

std::shared_ptr<SharedTable> Tables::open(const std::string& id, const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = open_.find(id); found != open_.end()) {
    found->second.asked = Clock::now();
    return found->second.table;
  }
  // Opening it would start its bots and its clock, which only those who belong there may do.
  if (caller.access != Access::owner) role_among(house_.library.read(id).links, caller);
  FolderLock game_lock = house_.library.lock(id);
  StoredGame game = house_.library.read(id);
  if (!game.state) game.seated = occupants_named_in(game.record, house_.menu, {});
  return add(id, std::move(game_lock), game);
}

std::string Tables::create(StoredGame game, const Tempo& tempo) {
  if (std::max(game.record.names.white.size(), game.record.names.black.size()) >
      kLongestNameAtTable) {
    throw InputError("A player's name is over the board's limit of {} bytes. Shorten it.",
                     kLongestNameAtTable);
  }
  if (game.record.length() == 0 && game.record.date.empty() && game.record.tags.empty())
    game.record.date = local_time("%Y-%m-%d");
  if (to_json_line(game.record).size() > kLargestGameOnBoard) {
    throw InputError(
        "The game is over the board's limit of {} MiB. Take some comments or variations out.",
        kLargestGameOnBoard / kMiB);
  }
  std::string id = Library::make_id();
  std::unique_lock lock(mutex_);
  const auto table = add(id, house_.library.lock(id), game);
  lock.unlock();
  table->change(kOwner, [&](LiveTable& live, Role) { live.table().set_tempo(tempo); });
  return id;
}

std::shared_ptr<SharedTable> Tables::add(const std::string& id, FolderLock lock,
                                         const StoredGame& game) {
  close_idle();
  const auto table = std::make_shared<SharedTable>(house_, id, std::move(lock), game);
  open_[id] = {table, Clock::now()};
  return table;
}

void Tables::remove(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = open_.find(id); found != open_.end()) close(found);
  const FolderLock game_lock = house_.library.lock(id);
  house_.library.remove(id);
  if (current_ == id) current_.clear();
}

std::string Tables::current() {
  if (const std::scoped_lock lock(mutex_); !current_.empty()) return current_;
  std::string id = create(first_);
  make_current(id);
  return id;
}

void Tables::make_current(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  current_ = id;
}

StoredGame Tables::setting_of(const std::string& id) {
  const auto table = find(id);
  return table ? table->use([](LiveTable& live) { return live.stored(); }) : first_;
}

void Tables::leave(const std::string& id) {
  auto table = find(id);
  const auto is_deserted = [](LiveTable& live) {
    const Table& game = live.table();
    return live.listeners() <= 1 && !game.has_guest() && !(game.only_bots() && game.is_active()) &&
           live.unsaved().empty();
  };
  if (!table || !table->use(is_deserted)) return;
  table->change(kOwner, [](LiveTable& live, Role) {
    if (live.table().has_clock()) live.set_mode(Mode::paused);
  });
  table.reset();
  const std::scoped_lock lock(mutex_);
  if (const auto found = open_.find(id); found != open_.end()) close(found);
}

void Tables::hang_up_on(const std::string& link) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, opened] : open_)
    opened.table->use([&](LiveTable& live) { live.hang_up_on(link); });
}

void Tables::close_idle() {
  std::vector<OpenTables::iterator> idle;
  for (auto opened = open_.begin(); opened != open_.end(); ++opened) {
    if (opened->second.table.use_count() == 1 && opened->second.table->is_idle())
      idle.push_back(opened);
  }
  std::ranges::sort(idle, std::greater(), [](const auto& opened) { return opened->second.asked; });
  for (std::size_t i = 0; i < idle.size(); ++i) {
    if (i >= kMostIdleTables || Clock::now() > idle[i]->second.asked + kKeptIdle) close(idle[i]);
  }
}

void Tables::close(OpenTables::iterator opened) {
  std::erase_if(closing_, [](const auto& end) {
    return end.wait_for(Duration(0)) == std::future_status::ready;
  });
  opened->second.table->close();
  if (!kInBrowser) {
    closing_.push_back(
        std::async(std::launch::async,
                   [table = std::move(opened->second.table)]() mutable { table.reset(); }));
  }
  open_.erase(opened);
}

}  // namespace amazons::host
