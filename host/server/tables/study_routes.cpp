// A game's variations and comments, and what the engines say of them.
#include <amazons/notation.hpp>

#include "core/game/game_json.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kBytesOfMove = 32;  // At most, in a game's file.
constexpr std::uint8_t kLastMarkOfMove =
    6;  // From "!" to "?!". The later ones are about the position.

NodeId add_line(const TableRequest& request) {
  request.require_analysis();
  const Game line = request.game();
  if (!request.table().tree().find(line.moves()))
    request.live.require_room(kBytesOfMove * line.moves().size());
  return request.table().add_line(
      line, {request.live.person_name(Side::white), request.live.person_name(Side::black)});
}

// The text follows the line of moves.
void write_comment(const TableRequest& request) {
  request.require_analysis();
  std::string_view rest = request.body;
  take_line(rest);
  const std::string text = with_plain_line_ends(utf8_only(trim(rest)));
  Annotation& annotation = request.table().annotate(request.node());
  std::string& comment = request.has("preface") ? annotation.preface : annotation.comment;
  if (text.size() > comment.size())
    request.live.require_room(json_string(text).size() - comment.size());
  comment = text;
}

void mark_move(const TableRequest& request) {
  request.require_analysis();
  const auto mark = static_cast<std::uint8_t>(request.count("mark", kLastMarkOfMove));
  if (request.node() == kRoot) throw Conflict("Only a move can be marked. Choose one.");
  std::vector<std::uint8_t>& marks = request.table().annotate(request.node()).marks;
  std::erase_if(marks, [](std::uint8_t other) { return other <= kLastMarkOfMove; });
  if (mark > 0) marks.insert(marks.begin(), mark);
}

// A result that the moves do not show would leave the record with its main line, so the library
// gets that game once more. Its id follows from the game, so going back and forth makes no further
// copies.
Route change_of_course(Tables& tables, void (*apply)(const TableRequest&)) {
  return table_command(tables, Access::owner, [apply](const TableRequest& request) {
    const Table& table = request.table();
    const StoredGame before{table.record()};
    apply(request);
    const auto& outcome = before.record.outcome;
    const bool is_kept = table.outcome() && table.game() == before.record.game();
    if (!outcome || outcome->reason == Reason::no_moves || is_kept) return;
    request.live.house().library.add_once(
        request.live.id() +
            to_string(outcome->winner).append(bytes_of(before.record.game().moves())),
        to_json_line(before));
  });
}

// They are POSTs since they set an engine to work, and have the moves in their bodies.
template <class Subject, class Ask>
Route engine_route(Tables& tables, Subject subject, Ask ask) {
  return {Access::guest, [&tables, subject, ask](const HttpRequest& request) {
            const auto table = table_named_in(tables, request);
            const auto game = read_table(*table, request, [&](const TableRequest& allowed) {
              allowed.require_analysis();
              return subject(allowed);
            });
            return ask(table->analysis(), game, request);
          }};
}

}  // namespace

void add_study_routes(Routes& routes, Tables& tables) {
  routes["POST /api/line"] = table_command(tables, Access::owner, add_line);
  (routes["POST /api/comment"] = table_command(tables, Access::owner, write_comment)).largest_body =
      kLargestGameOnBoard;
  routes["POST /api/mark"] = table_command(tables, Access::owner, mark_move);
  routes["POST /api/delete-line"] =
      table_command(tables, Access::owner, [](const TableRequest& request) {
        request.require_analysis();
        request.table().remove_line(request.node());
      });
  routes["POST /api/promote"] = change_of_course(
      tables, [](const TableRequest& request) { request.table().promote(request.node()); });
  routes["POST /api/play-on"] = change_of_course(
      tables, [](const TableRequest& request) { request.table().play_on_from(add_line(request)); });

  const auto position = [](const TableRequest& request) { return request.game(); };
  routes["POST /api/analyse"] = engine_route(
      tables, position, [](AnalysisService& engines, const Game& game, const HttpRequest& request) {
        return engines.analyse(game, request.integer("tab"));
      });
  routes["POST /api/hint"] = engine_route(
      tables, position, [](AnalysisService& engines, const Game& game, const HttpRequest& request) {
        return engines.hint(game, request.integer("tab"));
      });
  routes["POST /api/judge"] = engine_route(
      tables, position, [](AnalysisService& engines, const Game& game, const HttpRequest& request) {
        if (game.moves().empty()) throw InputError("There is no move to judge. Make one.");
        return engines.judge(game, request.integer("tab"));
      });
  routes["POST /api/review"] = engine_route(
      tables, [](const TableRequest& request) { return request.table().record(); },
      [](AnalysisService& engines, const GameRecord& record, const HttpRequest&) {
        return engines.review(record);
      });
}

}  // namespace amazons::host
