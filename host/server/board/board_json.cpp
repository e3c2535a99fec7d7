#include "server/board/board_json.hpp"

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <amazons/territory.hpp>

#include "core/base/text.hpp"
#include "core/game/regions.hpp"
#include "server/http_server.hpp"
#include "server/json_parts.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

constexpr std::size_t kLongestSavedName = 200;
constexpr std::size_t kLongestSavedDetail = 8 * kKiB;

template <class Value, class Describe>
json or_null(const std::optional<Value>& value, Describe describe) {
  return value ? json(describe(*value)) : json();
}

json describe_scores(const GameRecord& record) {
  json list = json::array();
  Side side = record.game().start().to_move();
  for (std::size_t i = 0; i < record.length(); ++i) {
    const MoveNote& note = record.tree.main_note(i);
    list.push_back(note.score ? describe_score(*note.score, side) : "");
    side = opponent(side);
  }
  return list;
}

json describe_outcome(const Board& board) {
  if (!board.history().over()) return {};
  const Outcome& outcome = board.history().record().outcome.value();
  return {{"winner", to_string(outcome.winner)},
          {"reason", name_of(outcome.reason)},
          {"isFault", is_fault(outcome.reason)},
          {"isOpen", board.forfeit_is_open()},
          {"detail", printable(outcome.detail.cause.substr(0, kLongestSavedDetail))},
          {"stderr", printable(outcome.detail.errors.substr(0, kLongestSavedDetail))}};
}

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

json describe_seat(const Board& board, Side side) {
  const Seat& seat = board.seat(side);
  const BotThread::Status status = seat.status();
  const Info& info = status.info;
  const std::string recorded = board.history().line().lineup.name(side, board.history().record());
  const bool was_another = recorded != seat.item().description().name;
  return {{"player", seat.item().id()},
          {"isPerson", seat.item().is_person()},
          {"searches", seat.item().description().searches},
          {"playedBy", was_another ? excerpt(recorded, kLongestSavedName) : ""},
          {"starting", seat.bot() != nullptr && !status.limits && !status.problem},
          {"thinking", status.thinking_since.has_value()},
          {"problem", printable(status.problem.value_or(Failure()).cause)},
          {"stderr", printable(status.problem.value_or(Failure()).errors)},
          {"errors", status.errors},
          {"clock", or_null(board.time_left(side), whole_ms)},
          {"depth", info.depth},
          {"nodes", info.nodes},
          {"score", info.score ? describe_score(*info.score, side) : ""},
          {"line", describe_moves(info.pv)},
          {"remark", info.text}};
}

json describe_menu(const PlayerMenu& menu) {
  json list = json::array();
  for (const MenuItem& item : menu.all()) {
    const MenuItem::Description& description = item.description();
    list.push_back({{"label", description.label}, {"group", description.group}});
  }
  return list;
}

json summarise(const GameRecord& record, const BySide<std::string>& names, std::size_t number) {
  const Position& start = record.game().start();
  return {{"number", number},
          {"white", excerpt(names.white, kLongestSavedName)},
          {"black", excerpt(names.black, kLongestSavedName)},
          {"board", fmt::format("{}×{}", start.width(), start.height())},
          {"moves", record.game().moves().size()},
          {"winner", record.outcome ? to_string(record.outcome->winner) : ""}};
}

}  // namespace

std::string state_json(const Board& board, std::int64_t version) {
  const GameHistory& history = board.history();
  const GameRecord& line = history.line().session.record();
  json state{
      {"version", version},
      {"revision", board.revision()},
      {"serial", board.serial()},
      {"firstToMove", to_string(line.game().start().to_move())},
      {"outcome", describe_outcome(board)},
      {"canUndo", board.can_undo()},
      {"canRedo", history.can_redo()},
      {"mode", kModeNames[static_cast<std::size_t>(board.mode())]},
      {"delay", board.tempo().delay.count()},
      {"think", board.tempo().think.count()},
      {"clockRuns", board.clock_runs()},
      {"hasClock", history.line().control.has_value()},
      {"timeRunning", whole_ms(board.time_running())},
      {"timeAllowed", whole_ms(board.time_allowed())},
      {"hint", board.hint() ? to_string(*board.hint()) : ""},
      {"awaitsHint", board.awaits_hint()},
      {"hintProblem", printable(board.hint_engine().status().problem.value_or(Failure()).text())},
      {"earlierGames", history.earlier().size()},
      {"largestFile", kLargestRequest}};
  // Assigned, since an initialiser list would copy them.
  state["position"] = describe_position(history.record().game());
  state["awaitsPerson"] = board.awaits_person();
  state["moves"] = describe_moves(line.game().moves());
  state["scores"] = describe_scores(line);
  state["players"] = describe_menu(board.menu());
  for (const Side side : kSides) state["seats"][to_string(side)] = describe_seat(board, side);
  return json_text(state);
}

std::string position_json(const Game& game) { return json_text(describe_position(game)); }

std::string arrows_json(const Position& position, Square from, Square to) {
  json list = json::array();
  position.for_each_arrow(from, to, [&](Square arrow) { list.push_back(to_string(arrow)); });
  return json_text(list);
}

std::string games_json(const std::vector<ListedGame>& games,
                       const std::vector<std::string>& notes) {
  json list = json::array();
  for (const auto& [record, problem] : games) {
    const std::size_t number = list.size() + 1;
    list.push_back(record ? summarise(*record, record->names, number)
                          : json{{"number", number}, {"problem", problem}});
  }
  return json_text({{"games", list}, {"notes", notes}});
}

std::string earlier_games_json(const GameHistory& history) {
  json list = json::array();
  for (const auto& line : history.earlier()) {
    const GameRecord& record = line.session.record();
    const BySide<std::string> names{line.lineup.name(Side::white, record),
                                    line.lineup.name(Side::black, record)};
    list.push_back(summarise(record, names, line.number));
  }
  return json_text(list);
}

}  // namespace amazons::host
