#include "commands/league/league_commands.hpp"

#include "core/base/errors.hpp"

namespace amazons::host {

int run_league(const Arguments& /*typed*/) {
  throw InputError("a league needs Linux, for its sandbox. Run it there, or in WSL.");
}

int run_invite(const Arguments& arguments) { return run_league(arguments); }

std::optional<int> report_on_league(const Arguments& /*arguments*/) { return std::nullopt; }

}  // namespace amazons::host
