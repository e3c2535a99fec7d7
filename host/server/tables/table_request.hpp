// What the routes of a table share. A request names its table as `game`, and a position by the
// moves from the start, in its body. So it means the same in any tab, and after a restart.
#pragma once

#include <functional>

#include "server/tables/tables.hpp"

namespace amazons::host {

struct TableRequest : HttpRequest {
  Role role;
  LiveTable& live;

  Table& table() const { return live.table(); }
  Rights rights() const { return live.rights_of(role); }

  // Each throws InputError, or Conflict if the table is no longer as the page has seen it.
  Game game() const;
  NodeId node() const;
  Side side() const;
  Square square(const std::string& name) const;
  Move move() const;
  // A bot may have moved since: an undo or a resignation still means the same.
  void require_same_game() const;
  void require_same_position() const;

  // Each throws a Refusal.
  void require_seat(Side side) const;
  void require_analysis() const;
};

// A route that changes the table, and answers with its state.
Route table_command(Tables& tables, Access access, std::function<void(const TableRequest&)> apply);

// For a route that only reads it.
template <class Read>
auto read_table(SharedTable& table, const HttpRequest& request, const Read& read) {
  return table.use([&](LiveTable& live) {
    return read(TableRequest{request, role_among(live.links(), request.caller), live});
  });
}

inline std::shared_ptr<SharedTable> table_named_in(Tables& tables, const HttpRequest& request) {
  return tables.open(request.text("game"), request.caller);
}

}  // namespace amazons::host
