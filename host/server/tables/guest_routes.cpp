// Inviting people to a table, and what its two sides must agree on.
#include <nlohmann/json.hpp>

#include "core/game/game_json.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kLongestNameOfGuest = 60;
constexpr std::size_t kDigitsOfGuest = 8;

// `guest` tells a browser which of its keys to use, once the page has taken the key out of its
// address.
std::string links_json(const TableRequest& request) {
  const House& house = request.live.house();
  nlohmann::json links = nlohmann::json::object();
  for (const Role role : kLinkRoles) {
    const std::string& id = request.live.links()[role];
    const auto key = house.keys.key_of_link(id);
    links[std::string(kLinkNames[static_cast<std::size_t>(role)])] =
        key ? fmt::format("{}?game={}&guest={}&key={}", house.address, request.live.id(),
                          id.substr(0, kDigitsOfGuest), *key)
            : "";
  }
  return json_text(links);
}

void invite(const TableRequest& request) {
  const Role role = request.choice<Role>("role", kLinkNames);
  const std::string name = request.has("name") ? std::string(trim(request.text("name"))) : "";
  if (name.size() > kLongestNameOfGuest || printable(name) != name || !is_utf8(name)) {
    throw InputError("The guest's name must be plain text of at most {} bytes.",
                     kLongestNameOfGuest);
  }
  if (role != Role::watch && request.table().outcome())
    throw Conflict("The game is over. Start a new one, and invite them to that.");
  request.live.invite(role, name.empty() ? "guest" : name);
}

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

void add_guest_routes(Routes& routes, Tables& tables) {
  routes["GET /api/links"] = {Access::owner, [&tables](const HttpRequest& request) {
                                return read_table(*table_named_in(tables, request), request,
                                                  links_json);
                              }};
  routes["POST /api/invite"] = table_command(tables, Access::owner, invite);
  const Route withdraw = table_command(tables, Access::owner, [](const TableRequest& request) {
    request.live.house().keys.withdraw(
        request.live.links()[request.choice<Role>("role", kLinkNames)]);
  });
  // The link may also be in use at the games before and after a rematch.
  routes["POST /api/withdraw"] = {Access::owner, [&tables, withdraw](const HttpRequest& request) {
                                    HttpResponse state = withdraw.answer(request);
                                    tables.refresh_all();
                                    return state;
                                  }};
  routes["POST /api/offer"] = table_command(tables, Access::guest, [](const TableRequest& request) {
    const Side side = side_held(request);
    if (!request.live.rematch().empty()) throw Conflict("The rematch has begun. Go there.");
    request.table().make_offer(request.choice<Proposal>("proposal", kProposalNames), side);
  });
  routes["POST /api/answer"] = {Access::guest, [&tables](const HttpRequest& request) {
                                  return answer_offer(tables, request);
                                }};
}

}  // namespace amazons::host
