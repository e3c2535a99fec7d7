#include "server/board/lineup.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kAnd = " + ";
constexpr std::size_t kMostNamesOfSide = 100;

// Past the limit, the rest stays in one piece.
std::vector<std::string> split_names(std::string_view text) {
  std::vector<std::string> names;
  for (std::size_t end = 0;
       (end = text.find(kAnd)) != std::string_view::npos && names.size() < kMostNamesOfSide;) {
    names.emplace_back(text.substr(0, end));
    text.remove_prefix(end + kAnd.size());
  }
  if (!text.empty()) names.emplace_back(text);
  return names;
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace

Lineup::Lineup(const PlayerMenu& menu, const GameRecord& record, const Players& seated)
    : menu_(&menu),
      recorded_(record.names),
      seated_(seated),
      movers_(record.game().moves().size()) {}

void Lineup::credit(const GameRecord& record, const Players& players) {
  movers_.resize(record.game().moves().size());
  if (!record.outcome || record.outcome->reason == Reason::no_moves) credit_move(record, players);
  at_end_ = players;
}

void Lineup::credit_move(const GameRecord& record, const Players& players) {
  movers_[record.game().moves().size() - 1] = players[opponent(record.game().position().to_move())];
}

// A person goes on under the name that the record has for that side's person.
std::vector<std::string> Lineup::names_of(const MenuItem* player, Side side) const {
  if (player != nullptr && !player->is_person()) return {player->description().name};
  std::vector<std::string> recorded = split_names(recorded_[side]);
  if (player == nullptr) return recorded;
  for (const std::string& name : recorded) {
    if (menu_->find_bot(name) == nullptr) return {name};
  }
  return {player->description().name};
}

std::string Lineup::name(Side side, const GameRecord& record) const {
  std::vector<const MenuItem*> players;
  const std::size_t first = record.game().start().to_move() == side ? 0 : 1;
  for (std::size_t ply = first; ply < record.game().moves().size(); ply += 2) {
    add_once(players, movers_[ply]);
  }
  const auto& outcome = record.outcome;
  const bool ended_it = outcome && outcome->winner != side && outcome->reason != Reason::no_moves;
  if (ended_it || players.empty()) add_once(players, outcome ? at_end_[side] : seated_[side]);

  std::vector<std::string> names;
  for (const MenuItem* const player : players) {
    for (const std::string& name : names_of(player, side)) add_once(names, name);
  }
  return join(names, kAnd);
}

Players players_named_in(const GameRecord& record, const PlayerMenu& menu, Players present) {
  for (const Side side : kSides) {
    for (const std::string& name : split_names(record.names[side])) {
      const MenuItem* const bot = menu.find_bot(name);
      present[side] = bot != nullptr ? bot : &menu.person();
      if (bot == nullptr) break;
    }
  }
  return present;
}

}  // namespace amazons::host
