#include "server/tables/live_table.hpp"

#include <chrono>

#include "core/base/platform.hpp"
#include "server/tables/table_json.hpp"

namespace amazons::host {
namespace {

// A person goes on under the name that the record has for that side's person.
BySide<std::string> names_of_persons(const StoredGame& game, const PlayerMenu& menu) {
  BySide<std::string> names;
  for (const Side side : kSides) {
    names[side] = menu.person().description().name;
    for (const std::string& name : split_names(game.record.names[side])) {
      if (menu.find_bot(name) != nullptr ||
          (game.seated[side].kind != Sitter::person && name == game.seated[side].name))
        continue;
      names[side] = name;
      break;
    }
    if (game.state && game.seated[side].kind == Sitter::person)
      names[side] = game.seated[side].name;
  }
  return names;
}

// A bot that this server does not offer leaves its seat to a person, and the game waits.
Table table_of(StoredGame& game, const PlayerMenu& menu, const BySide<std::string>& persons) {
  for (const Side side : kSides) {
    Occupant& occupant = game.seated[side];
    const bool is_missing = occupant.kind == Sitter::bot && menu.find_bot(occupant.name) == nullptr;
    if (is_missing || occupant.kind == Sitter::person) occupant = {Sitter::person, persons[side]};
    if (is_missing && game.state) game.state->mode = Mode::paused;
  }
  return {game.record, game.seated, table_time(), game.state};
}

}  // namespace

Occupant occupant_of(const MenuItem& player) {
  return {player.is_person() ? Sitter::person : Sitter::bot, player.description().name};
}

BySide<Occupant> occupants_named_in(const GameRecord& record, const PlayerMenu& menu,
                                    BySide<Occupant> present) {
  for (const Side side : kSides) {
    if (present[side].kind == Sitter::guest) present[side] = {};
    for (const std::string& name : split_names(record.names[side])) {
      const MenuItem* const bot = menu.find_bot(name);
      present[side] = occupant_of(bot != nullptr ? *bot : menu.person());
      if (bot == nullptr) break;
    }
  }
  return present;
}

LiveTable::LiveTable(const House& house, std::string id, FolderLock lock, StoredGame game,
                     const std::function<void()>& on_news)
    : house_(house),
      id_(std::move(id)),
      lock_(std::move(lock)),
      person_names_(names_of_persons(game, house.menu)),
      table_(table_of(game, house.menu, person_names_)),
      bots_(house.menu, on_news),
      links_(game.links),
      rematch_(game.rematch),
      opened_(std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1)) {
  for (const Side side : kSides) bots_.fill_seat(table_, side, !is_over_for_good());
  if (game.is_blank) blank_ = table_.tree();
  if (table_.mode() == Mode::fill) bots_.start_filler(table_);
  // Looking at a game does not change its file, nor so its place in the library.
  if (game.is_from_file) saved_ = to_json_line(stored());
  drop_withdrawn_links();
}

StoredGame LiveTable::stored() const {
  GameRecord record = table_.record();
  if (saves_running_clock()) record.clock.value().turn += table_.time_running();
  return {std::move(record),
          {table_.occupant(Side::white), table_.occupant(Side::black)},
          table_.state(),
          links_,
          rematch_};
}

Role role_among(const ByRole<std::string>& links, const Caller& caller) {
  if (caller.access == Access::owner) return Role::owner;
  for (const Role role : kLinkRoles) {
    if (caller.access == Access::guest && links[role] == caller.id) return role;
  }
  throw Refusal(403, "Your link is not for this game. Open the one that you were sent.");
}

Rights LiveTable::rights_of(Role role) const {
  Rights rights;
  bool owner_plays = false;
  for (const Side side : kSides) {
    const Sitter sitter = table_.occupant(side).kind;
    rights.holds[side] = role == (sitter == Sitter::guest ? role_of(side) : Role::owner);
    owner_plays = owner_plays || sitter == Sitter::person;
  }
  rights.controls = role == Role::owner && !table_.has_guest();
  // The moves of a rematch could be tried in the game before it.
  const bool is_open_to_all = table_.outcome() && rematch_.empty() && house_.has_owner;
  rights.analyses = is_open_to_all || (role == Role::owner && house_.has_owner &&
                                       (table_.outcome() || rights.controls || !owner_plays));
  rights.offers =
      rematch_.empty() &&
      (house_.has_owner || (table_.is_person(Side::white) && table_.is_person(Side::black)));
  return rights;
}

void LiveTable::give_seat(Side side, const MenuItem& player) {
  if (table_.occupant(side).kind == Sitter::guest)
    throw Conflict("A guest has that seat. Withdraw their link first.");
  seat(side,
       player.is_person() ? Occupant{Sitter::person, person_names_[side]} : occupant_of(player));
}

void LiveTable::seat(Side side, const Occupant& occupant) {
  table_.seat(side, occupant);
  bots_.fill_seat(table_, side);
}

void LiveTable::set_mode(Mode mode) {
  table_.set_mode(mode);
  if (mode == Mode::fill) bots_.start_filler(table_);
}

void LiveTable::invite(Role role, const std::string& link, const std::string& name) {
  links_[role] = link;
  for (const Side side : kSides) {
    if (role == role_of(side)) seat(side, {Sitter::guest, name});
  }
}

void LiveTable::drop_withdrawn_links() {
  for (const Role role : kLinkRoles) {
    if (links_[role].empty() || house_.is_link(links_[role])) continue;
    links_[role].clear();
    has_come_[role] = false;
    channels_[role].close();
  }
  for (const Side side : kSides) {
    if (table_.occupant(side).kind != Sitter::guest || !links_[role_of(side)].empty()) continue;
    seat(side, {Sitter::person, person_names_[side]});
    // Nobody has agreed to play on that side's clock.
    if (table_.has_clock() && !table_.has_guest()) table_.set_mode(Mode::paused);
  }
}

void LiveTable::require_room(std::size_t bytes) const {
  if (saved_.size() + bytes <= kLargestGameOnBoard) return;
  throw InputError("The game is at the board's limit of {} MiB. Delete some lines or comments.",
                   kLargestGameOnBoard / kMiB);
}

std::shared_ptr<EventListener> LiveTable::listen(Role role) {
  if (!std::exchange(has_come_[role], true) && role != Role::owner) publish();
  return channels_[role].listen(state_json(*this, role));
}

void LiveTable::hang_up_on(const std::string& link) {
  for (const Role role : kLinkRoles) {
    if (link.empty() || links_[role] != link) continue;
    channels_[role].close();
    publish();
  }
}

std::size_t LiveTable::listeners() {
  std::size_t count = 0;
  for (EventChannel& channel : channels_.values) count += channel.listeners();
  return count;
}

Instant LiveTable::advance() {
  const Instant due = bots_.advance(table_);
  if (is_over_for_good()) bots_.dismiss();
  return saves_running_clock() ? std::min(due, Clock::now() + std::chrono::seconds(1)) : due;
}

// A page gets no time to write as it closes, and a reload must not give a person's time back.
bool LiveTable::saves_running_clock() const {
  return kInBrowser && table_.awaits_person() && table_.is_active();
}

void LiveTable::save() try {
  const StoredGame game = stored();
  std::string line = to_json_line(game);
  const bool is_blank = blank_ == table_.tree() && !table_.outcome() &&
                        std::ranges::all_of(links_.values, &std::string::empty);
  if (line != saved_) house_.library.write(id_, line, is_blank);
  saved_ = std::move(line);
  unsaved_.clear();
} catch (const std::system_error& error) {
  unsaved_ = error.code().message();
}

void LiveTable::publish() {
  drop_withdrawn_links();
  save();
  ++version_;
  for (const Role role : {Role::white, Role::black, Role::owner, Role::watch}) {
    if (channels_[role].listeners() > 0) channels_[role].publish(state_json(*this, role));
  }
}

void LiveTable::close() {
  if (is_closed()) return;
  table_.set_time(table_time());
  if (table_.has_clock()) table_.stop_turn();
  save();
  lock_.reset();
  for (EventChannel& channel : channels_.values) channel.close();
}

}  // namespace amazons::host
