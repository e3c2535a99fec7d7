#include "commands/league/league_commands.hpp"
#include "commands/runs/run_flags.hpp"
#include "commands/serving.hpp"

namespace amazons::host {

Command league_command() {
  return {
      "league",
      "Run a contest in which members upload bots, and a ladder rates them\n\n"
      "It begins the league in DIR, or goes on with it, and prints the organiser's address.\n",
      with_server_parameters(
          {{"DIR", "", "The league's folder", Count::one},
           {"--contest", "FILE", "The terms, the deadline and any marks. The league keeps them"},
           concurrency_parameter(),
           {"--slurm", "N", "Play the games on the cluster, in job arrays of N tasks"},
           {"--backup", "COPY", "Only copy the league into that new folder, also while it runs"},
           {"--json", "", "Print the address as JSON"}}),
      "amazons-host league club --contest contest.toml --listen 0.0.0.0", run_league};
}

Command invite_command() {
  return {"invite",
          "Add members to a league, and print their links",
          {{"DIR", "", "The league's folder", Count::one},
           {"NAME", "", "Whom to invite", Count::any},
           {"--roster", "FILE", "A list of them, as Canvas, Moodle or a spreadsheet saves it"},
           {"--encoding", "NAME", "Of a roster that is not UTF-8, such as cp1252"},
           {"--json", "", "Print the names, keys and links as JSON"}},
          "amazons-host invite club Ada Grace",
          run_invite};
}

}  // namespace amazons::host
