#include "commands/league/league_commands.hpp"
#include "league/folders.hpp"
#include "league/members.hpp"
#include "os/console.hpp"
#include "report/terminal/table.hpp"

namespace amazons::host {
namespace {

std::vector<Invitee> invitees_of(const Arguments& arguments) {
  std::vector<Invitee> invitees;
  if (const auto file = arguments.find("--roster")) {
    const std::string bytes = read_file(*file, kLargestUpload);
    try {
      invitees = read_roster(bytes, arguments.find("--encoding").value_or(""));
    } catch (const InputError& error) {
      throw InputError("{} {}", shown(*file), error.what());
    }
  }
  for (const std::string& name : arguments.all("NAME")) invitees.push_back({name});
  if (invitees.empty()) throw InputError("say whom to invite: give their names, or --roster FILE.");
  return invitees;
}

}  // namespace

int run_invite(const Arguments& arguments) {
  const std::vector<Invitee> invitees = invitees_of(arguments);
  const bool is_new = !holds_league(arguments.get("DIR"));
  Database database(prepare_league_folder(arguments.get("DIR")));
  const Invited invited = invite_members(database, invitees);
  std::vector<Row> rows;
  for (const Invitation& member : invited.members) rows.push_back({member.name, member.link});
  write_output(arguments.has("--json") ? to_json(invited) + '\n'
               : rows.empty()          ? ""
                                       : format_table(rows, "<"));
  if (!invited.already.empty()) {
    print_note(fmt::format(
        "these are members already, and keep their links, which the league's page can renew: {}",
        join(invited.already, "; ")));
  }
  if (!invited.namesakes.empty()) {
    print_warning(
        fmt::format("these have another member's name under another ID. If it is the same person, "
                    "remove one: {}",
                    join(invited.namesakes, "; ")));
  }
  if (!rows.empty()) print_note("send each member their own link. It cannot be shown again.");
  if (database.setting("address").is_null()) {
    print_warning(
        fmt::format("the league in {} {}, so the links have the default address. If "
                    "it gets another, change their beginning.",
                    arguments.get("DIR"), is_new ? "is a new one" : "has not run yet"));
  }
  return kExitDone;
}

}  // namespace amazons::host
