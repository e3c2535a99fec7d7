#include "server/tables/table_request.hpp"

#include <amazons/notation.hpp>

namespace amazons::host {
namespace {

[[noreturn]] void fail_stale() {
  throw Conflict("The game has changed meanwhile. Look at the board, and try again.");
}

}  // namespace

Game TableRequest::game() const {
  Game game(table().game().start());
  std::string_view rest = body;
  for (std::string_view line = trim(take_line(rest)); !line.empty();)
    game.play_checked(take_word(line));
  return game;
}

NodeId TableRequest::node() const {
  const auto found = table().tree().find(game().moves());
  if (!found) fail_stale();
  return *found;
}

Side TableRequest::side() const {
  if (const auto side = parse_side(text("side"))) return *side;
  throw InputError("side is '{}', but must be white or black.", excerpt(text("side")));
}

Square TableRequest::square(const std::string& name) const {
  if (const auto square = parse_square(text(name))) return *square;
  throw InputError("{} is '{}', but must be a square like d1.", name, excerpt(text(name)));
}

Move TableRequest::move() const { return {square("from"), square("to"), square("arrow")}; }

void TableRequest::require_same_game() const {
  if (integer("revision") != live.revision()) fail_stale();
}

void TableRequest::require_same_position() const {
  if (game().moves() != table().game().moves()) fail_stale();
}

void TableRequest::require_seat(Side side) const {
  if (!rights().holds[side])
    throw Refusal(403, fmt::format("The {} side is not yours.", to_string(side)));
}

void TableRequest::require_analysis() const {
  if (!rights().analyses)
    throw Refusal(403, "A game with guests is not analysed until it is over.");
}

Route table_command(Tables& tables, Access access, std::function<void(const TableRequest&)> apply) {
  return {access, [&tables, apply = std::move(apply)](const HttpRequest& request) {
            return table_named_in(tables, request)
                ->change(request.caller,
                         [&](LiveTable& live, Role role) { apply({request, role, live}); });
          }};
}

}  // namespace amazons::host
