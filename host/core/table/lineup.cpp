#include "core/table/lineup.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace amazons::host {
namespace {

constexpr std::string_view kAnd = " + ";
constexpr std::size_t kMostNamesOfSide = 100;

}  // namespace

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

Credits Lineup::credits(const GameTree& tree) const {
  Credits credits{recorded_, at_end_};
  const std::vector<NodeId> nodes = tree.all_nodes();
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    if (const auto mover = movers_.find(nodes[place]); mover != movers_.end())
      credits.moves[mover->second].push_back(place);
  }
  return credits;
}

void Lineup::restore(const Credits& credits, const GameTree& tree) {
  recorded_ = credits.recorded;
  at_end_ = credits.at_end;
  const std::vector<NodeId> nodes = tree.all_nodes();
  for (const auto& [name, places] : credits.moves) {
    for (const std::size_t place : places) {
      if (place < nodes.size()) movers_[nodes[place]] = name;
    }
  }
}

std::string Lineup::name(Side side, const GameRecord& record) const {
  const auto add_once = [](auto& items, const auto& item) {
    if (std::ranges::find(items, item) == items.end()) items.emplace_back(item);
  };
  std::vector<std::string_view> players;
  const std::size_t first = record.game().start().to_move() == side ? 1 : 2;
  for (std::size_t ply = first; ply <= record.length(); ply += 2) {
    const auto mover = movers_.find(record.tree.main_node(ply));
    add_once(players, mover == movers_.end() ? recorded_[side] : mover->second);
  }
  const auto& outcome = record.outcome;
  const bool ended_it = outcome && outcome->winner != side && outcome->reason != Reason::no_moves;
  if (ended_it || players.empty()) add_once(players, outcome ? at_end_[side] : seated_[side].name);
  if (players.size() == 1) return std::string(players.front());
  std::vector<std::string> names;
  for (const std::string_view player : players) {
    for (const std::string& name : split_names(player)) add_once(names, name);
  }
  return join(names, kAnd);
}

}  // namespace amazons::host
