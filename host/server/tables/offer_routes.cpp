// What the two sides of a table must agree on.
#include "server/tables/routes.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

Side side_held(const TableRequest& request) {
  const Rights rights = request.rights();
  if (!rights.holds.white && !rights.holds.black)
    throw Refusal(403, "Only those who play can do that.");
  return rights.holds.white ? Side::white : Side::black;
}

// The players change colours, and keep their links.
StoredGame rematch_of(const StoredGame& game) {
  StoredGame next{{.tree = GameTree(Game(game.record.game().start()))},
                  {game.seated.black, game.seated.white}};
  next.record.names = {next.seated.white.name, next.seated.black.name};
  if (game.record.clock) next.record.clock = {game.record.clock->tc};
  next.links = game.links;
  std::swap(next.links[Role::white], next.links[Role::black]);
  return next;
}

std::string answer_offer(Tables& tables, const HttpRequest& request) {
  const auto table = table_named_in(tables, request);
  const auto proposal = request.choice<Proposal>("proposal", kProposalNames);
  const bool accepts = request.integer("accept", 0, 1) == 1;
  std::optional<StoredGame> rematch;
  std::string state = table->change(request.caller, [&](LiveTable& live, Role role) {
    const TableRequest answer{request, role, live};
    const Side side = side_held(answer);
    answer.require_same_game();
    live.table().answer_offer(proposal, side, accepts);
    if (accepts && proposal == Proposal::rematch) rematch = rematch_of(live.stored());
  });
  if (!rematch) return state;
  const std::string id = tables.create(*rematch);
  return table->change(request.caller, [&](LiveTable& live, Role) { live.set_rematch(id); });
}

}  // namespace

void add_offer_routes(Routes& routes, Tables& tables) {
  routes["POST /api/offer"] = table_command(tables, Access::guest, [](const TableRequest& request) {
    const Side side = side_held(request);
    if (!request.rights().offers)
      throw Conflict("Nobody is left to answer that. Start another game.");
    request.table().make_offer(request.choice<Proposal>("proposal", kProposalNames), side);
  });
  routes["POST /api/answer"] = {Access::guest, [&tables](const HttpRequest& request) {
                                  return answer_offer(tables, request);
                                }};
}

}  // namespace amazons::host
