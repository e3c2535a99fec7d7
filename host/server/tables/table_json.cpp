#include "server/tables/table_json.hpp"

#include <amazons/territory.hpp>
#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/game/regions.hpp"
#include "server/json_parts.hpp"

namespace amazons::host {
namespace {

using nlohmann::json;

constexpr std::size_t kLongestNameShown = 200;
constexpr std::size_t kLongestDetailShown = 8 * kKiB;

// Of each amazon that can move. One string each is far cheaper to build than a list.
json describe_steps(const Position& position) {
  json steps = json::object();
  position.for_each_amazon(position.to_move(), [&](Square from) {
    std::string targets;
    position.for_each_step(from, [&](Square to) { targets.append(" ").append(to_string(to)); });
    if (!targets.empty()) steps[to_string(from)] = targets.substr(1);
  });
  return steps;
}

json describe_position(const Game& game) {
  const Position& position = game.position();
  const Territory territory(position);
  std::string owners;  // In the order of a FEN.
  for (int y = position.height() - 1; y >= 0; --y) {
    for (int x = 0; x < position.width(); ++x) {
      const auto owner = territory.owner({x, y});
      owners += owner ? to_string(*owner).front() : '.';
    }
  }
  return {{"fen", to_fen(position)},
          {"ply", game.moves().size()},
          {"toMove", to_string(position.to_move())},
          {"lastMove", game.moves().empty() ? "" : to_string(game.moves().back())},
          {"owners", owners},
          {"steps", describe_steps(position)},
          {"squares",
           {{"white", territory.squares(Side::white)}, {"black", territory.squares(Side::black)}}},
          {"walledApart", walled_apart(position)}};
}

// A bot's account of its failure may hold the owner's paths and sources.
json describe_outcome(const Table& table, bool for_owner) {
  if (!table.outcome()) return {};
  const Outcome& outcome = table.outcome().value();
  const Failure detail = for_owner ? outcome.detail : Failure();
  return {{"winner", to_string(outcome.winner)},
          {"reason", name_of(outcome.reason)},
          {"isFault", is_fault(outcome.reason)},
          {"isOpen", for_owner && table.forfeit_is_open()},
          {"detail", printable(detail.cause.substr(0, kLongestDetailShown))},
          {"stderr", printable(detail.errors.substr(0, kLongestDetailShown))}};
}

// A flat list, with each node after its parent, since a tree can be thousands of moves deep.
json describe_tree(const Table& table, bool in_full) {
  const GameTree& tree = table.tree();
  std::vector<NodeId> nodes = in_full ? tree.all_nodes() : tree.path_to(tree.end());
  if (!in_full) nodes.insert(nodes.begin(), kRoot);
  std::vector<std::size_t> places(std::ranges::max(nodes) + 1);
  json described{{"moves", json::array()},
                 {"parents", json::array()},
                 {"scores", json::array()},
                 {"annotations", json::object()}};
  json& moves = described["moves"];
  json& parents = described["parents"];
  json& scores = described["scores"];
  const Side first = table.game().start().to_move();
  for (const NodeId node : nodes) {
    places[node] = moves.size();
    moves.push_back(node == kRoot ? "" : to_string(tree.move(node)));
    parents.push_back(places[tree.parent(node)]);
    const auto& score = tree.note(node).score;
    scores.push_back(in_full && score
                         ? describe_score(*score, tree.ply(node) % 2 == 1 ? first : opponent(first))
                         : "");
    if (const Annotation& written = tree.annotation(node); in_full && written != Annotation()) {
      described["annotations"][std::to_string(places[node])] = {
          {"comment", written.comment}, {"preface", written.preface}, {"marks", written.marks}};
    }
  }
  described["end"] = places[tree.end()];
  described["endOfUndone"] = places[in_full ? table.end_of_undone() : tree.end()];
  return described;
}

json describe_seat(const LiveTable& live, Side side, Role role) {
  const Table& table = live.table();
  const Rights rights = live.rights_of(role);
  const Seat& seat = live.bots().seat(side);
  const Occupant& occupant = table.occupant(side);
  const SeatedBot::Status status = seat.status();
  const SeatedBot::Status told = role == Role::owner ? status : SeatedBot::Status();
  const Info info = rights.analyses ? told.info : Info();
  const std::string recorded = table.name(side);
  const std::string& usual =
      occupant.kind == Sitter::guest ? occupant.name : seat.item().description().name;
  const auto clock = table.time_left(side);
  return {
      {"player", role == Role::owner ? seat.item().id() : 0},
      {"label", occupant.kind == Sitter::guest ? occupant.name : seat.item().description().label},
      {"rating", seat.item().description().rating},
      {"isPerson", table.is_person(side)},
      {"isGuest", occupant.kind == Sitter::guest},
      {"isMine", rights.holds[side]},
      {"hasCome", live.has_come(role_of(side))},
      {"isAwaited", table.has_clock() && table.is_awaited(side)},
      {"searches", role == Role::owner && seat.item().description().searches},
      {"playedBy", recorded != usual ? excerpt(recorded, kLongestNameShown) : ""},
      {"starting", seat.bot() != nullptr && !status.limits && !status.problem},
      {"thinking", status.thinking_since.has_value()},
      {"problem", printable(told.problem.value_or(Failure()).cause)},
      {"stderr", printable(told.problem.value_or(Failure()).errors)},
      {"errors", told.errors},
      {"clock", clock ? json(whole_ms(*clock)) : json()},
      {"depth", info.depth},
      {"nodes", info.nodes},
      {"score", info.score ? describe_score(*info.score, side) : ""},
      {"line", describe_moves(info.pv)},
      {"remark", info.text}};
}

json describe_menu(const PlayerMenu& menu) {
  json list = json::array();
  for (const MenuItem& item : menu.all()) {
    list.push_back({{"label", item.description().label}, {"group", item.description().group}});
  }
  return list;
}

json describe_rights(const LiveTable& live, Role role) {
  const Table& table = live.table();
  const Rights rights = live.rights_of(role);
  const auto can_offer = [&](Proposal proposal) {
    return rights.offers && std::ranges::any_of(kSides, [&](Side side) {
             return rights.holds[side] && table.can_offer(proposal, side);
           });
  };
  return {{"own", role == Role::owner},
          {"control", rights.controls},
          {"analyse", rights.analyses},
          {"write", rights.analyses && role == Role::owner},
          {"move", table.awaits_person() && rights.holds[table.to_move()]},
          {"undo", rights.controls && table.can_undo()},
          {"redo", rights.controls && table.can_redo()},
          {"takeback", can_offer(Proposal::takeback)},
          {"rematch", can_offer(Proposal::rematch)}};
}

json describe_offer(const std::optional<Offer>& offer) {
  if (!offer) return {};
  return {{"proposal", kProposalNames[static_cast<std::size_t>(offer->proposal)]},
          {"by", to_string(offer->by)}};
}

}  // namespace

std::string state_json(const LiveTable& live, Role role) {
  const Table& table = live.table();
  const bool for_owner = role == Role::owner;
  const Failure of_filler =
      for_owner ? live.bots().filler().status().problem.value_or(Failure()) : Failure();
  json state{{"id", live.id()},
             {"version", live.version()},
             {"revision", live.revision()},
             {"firstToMove", to_string(table.game().start().to_move())},
             {"awaitsPerson", table.awaits_person()},
             {"mode", kModeNames[static_cast<std::size_t>(table.mode())]},
             {"delay", table.tempo().delay.count()},
             {"think", table.tempo().think.count()},
             {"clockRuns", table.clock_runs()},
             {"hasClock", table.has_clock()},
             {"timeRunning", whole_ms(table.time_running())},
             {"timeAllowed", table.order() ? whole_ms(table.order().value().allowed) : 0},
             {"fillProblem", printable(of_filler.text())},
             {"unsaved", live.unsaved()},
             {"rematch", live.rematch()},
             {"isOfLeague", !live.house().has_owner},
             {"largestFile", kLargestUpload}};
  // Assigned, since an initialiser list would copy them.
  state["may"] = describe_rights(live, role);
  state["offer"] = describe_offer(table.offer());
  state["outcome"] = describe_outcome(table, for_owner);
  state["position"] = describe_position(table.game());
  state["tree"] = describe_tree(table, live.rights_of(role).analyses);
  state["players"] = for_owner ? describe_menu(live.house().menu) : json::array();
  state["prover"] = live.house().menu.prover().id();
  for (const Side side : kSides) state["seats"][to_string(side)] = describe_seat(live, side, role);
  return json_text(state);
}

std::string position_json(const Game& game) { return json_text(describe_position(game)); }

json summarise(const GameRecord& record) {
  const Position& start = record.game().start();
  return {{"white", excerpt(record.names.white, kLongestNameShown)},
          {"black", excerpt(record.names.black, kLongestNameShown)},
          {"board", fmt::format("{}×{}", start.width(), start.height())},
          {"moves", record.length()},
          {"winner", record.outcome ? to_string(record.outcome->winner) : ""}};
}

}  // namespace amazons::host
