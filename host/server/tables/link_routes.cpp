// Inviting people to a table.
#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kLongestNameOfGuest = 60;
constexpr std::size_t kDigitsOfGuest = 8;

// `guest` tells a browser which of its keys to use, once the page has taken the key out of its
// address.
std::string links_json(const TableRequest& request, const Keys& keys, const std::string& address) {
  nlohmann::json links = nlohmann::json::object();
  for (const Role role : kLinkRoles) {
    const std::string& id = request.live.links()[role];
    const auto key = keys.key_of_link(id);
    links[std::string(kLinkNames[static_cast<std::size_t>(role)])] =
        key ? fmt::format("{}?game={}&guest={}&key={}", address, request.live.id(),
                          id.substr(0, kDigitsOfGuest), *key)
            : "";
  }
  return json_text(links);
}

void invite(const TableRequest& request, const Keys& keys) {
  const Role role = request.choice<Role>("role", kLinkNames);
  const std::string name = request.has("name") ? std::string(trim(request.text("name"))) : "";
  if (name.size() > kLongestNameOfGuest || printable(name) != name || !is_utf8(name)) {
    throw InputError("The guest's name must be plain text of at most {} bytes.",
                     kLongestNameOfGuest);
  }
  if (role != Role::watch && request.table().outcome())
    throw Conflict("The game is over. Start a new one, and invite them to that.");
  if (request.live.links()[role].empty())
    request.live.invite(role, keys.make_link(), name.empty() ? "guest" : name);
}

}  // namespace

void add_link_routes(Routes& routes, Tables& tables, const Keys& keys, const std::string& address) {
  routes["GET /api/links"] = {
      Access::owner, [&](const HttpRequest& request) {
        return read_table(*table_named_in(tables, request), request,
                          [&](const TableRequest& own) { return links_json(own, keys, address); });
      }};
  routes["POST /api/invite"] = table_command(
      tables, Access::owner, [&keys](const TableRequest& request) { invite(request, keys); });
  routes["POST /api/withdraw"] = {
      Access::owner, [&](const HttpRequest& request) {
        std::string link;
        std::string state =
            table_named_in(tables, request)->change(request.caller, [&](LiveTable& live, Role) {
              keys.withdraw(link = live.links()[request.choice<Role>("role", kLinkNames)]);
            });
        tables.hang_up_on(link);  // It may also be in use at the games before and after a rematch.
        return state;
      }};
}

}  // namespace amazons::host
