// A table while a server has it open: with its bots, its guests' links, its file and its listeners.
// Whatever changes is written before anybody is told of it. Not for several threads: see
// SharedTable.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/http/events.hpp"
#include "server/http/route.hpp"
#include "server/tables/library.hpp"
#include "server/tables/table_bots.hpp"

namespace amazons::host {

// What all the tables of a server have in common.
struct House {
  const PlayerMenu& menu;
  const Library& library;
  std::function<bool(const std::string& id)> is_link;  // False once it is withdrawn.
  // With none, no engine analyses, nobody answers offers for a bot, and no result is undone.
  bool has_owner = true;
};

// What a role may do with a table at present.
struct Rights {
  BySide<bool> holds = {};  // It answers offers for that side, and moves for it unless a bot does.
  bool offers = false;      // Somebody is there to answer one.
  bool controls = false;    // The course of the game: undo, pause, promote.
  bool analyses = false;    // With an engine, and sees the variations, comments and scores.
};

// Throws a Refusal for the holder of another game's link.
Role role_among(const ByRole<std::string>& links, const Caller& caller);

class LiveTable {
 public:
  // Throws InputError.
  LiveTable(const House& house, std::string id, FolderLock lock, StoredGame game,
            const std::function<void()>& on_news);

  const House& house() const { return house_; }
  const std::string& id() const { return id_; }
  Table& table() { return table_; }
  const Table& table() const { return table_; }
  const TableBots& bots() const { return bots_; }
  const ByRole<std::string>& links() const { return links_; }
  bool has_come(Role role) const { return has_come_[role]; }
  const std::string& rematch() const { return rematch_; }
  // Why it could not be written. Empty if it is safe.
  const std::string& unsaved() const { return unsaved_; }
  // These two go on from the time, so that a tab is seen to be stale after a restart too.
  std::int64_t version() const { return opened_ + version_; }
  std::int64_t revision() const { return opened_ + table_.revision(); }
  StoredGame stored() const;
  // Under which the owner plays that side.
  const std::string& person_name(Side side) const { return person_names_[side]; }

  Rights rights_of(Role role) const;

  void give_seat(Side side, const MenuItem& player);
  void set_mode(Mode mode);
  void invite(Role role, const std::string& link, const std::string& name);
  void set_rematch(std::string id) { rematch_ = std::move(id); }
  // Throws InputError unless the game can grow by that much.
  void require_room(std::size_t bytes) const;

  std::shared_ptr<EventListener> listen(Role role);
  std::size_t listeners();
  void hang_up_on(const std::string& link);

  // Lets the time pass and the bots move. Returns when to call it again at the latest.
  Instant advance();
  // Writes the game, and then tells the listeners.
  void publish();
  // Writes it a last time, and leaves it to others.
  void close();
  bool is_closed() const { return !lock_; }

 private:
  void seat(Side side, const Occupant& occupant);
  bool is_over_for_good() const { return !house_.has_owner && table_.outcome(); }
  bool saves_running_clock() const;
  void drop_withdrawn_links();
  void save();

  const House& house_;
  std::string id_;
  std::optional<FolderLock> lock_;
  BySide<std::string> person_names_;
  Table table_;
  TableBots bots_;
  ByRole<std::string> links_;
  ByRole<bool> has_come_;
  ByRole<EventChannel> channels_;
  std::string rematch_;
  std::optional<GameTree> blank_;  // As it began, if it was blank then.
  std::string saved_;
  std::string unsaved_;
  std::int64_t opened_;
  std::int64_t version_ = 0;
};

// The players that a record's names stand for. A name that is no bot's is taken for a person's,
// and a side without a name keeps its `present` player.
BySide<Occupant> occupants_named_in(const GameRecord& record, const PlayerMenu& menu,
                                    BySide<Occupant> present);
Occupant occupant_of(const MenuItem& player);

}  // namespace amazons::host
