#include "commands/host_main.hpp"

#include "commands/commands.hpp"
#include "os/clock.hpp"
#include "os/folders.hpp"

namespace amazons::host {

CommandLine host_command_line() {
  return {
      .program = "amazons-host",
      .summary =
          "Plays the Game of the Amazons between plugins, engines, file bots and the arenas' bots.",
      .example = "amazons-host match mcts greedy",
      .commands = {match_command(),  tournament_command(), grade_command(),   rate_command(),
                   tune_command(),   resume_command(),     report_command(),  serve_command(),
                   league_command(), invite_command(),     list_command(),    new_command(),
                   check_command(),  export_command(),     analyse_command(), convert_command(),
                   solve_command(),  verify_command(),     bench_command(),   engine_command(),
                   perft_command()},
      .own_exit_statuses =
          "1 also if check or verify finds a fault, or this machine cannot play an entry. With "
          "--sprt, 0 for H1, 3 for H0 and 4 if it is "
          "undecided.",
  };
}

int host_main(int count, char** words) {
  const StallWatch stall_watch;
  std::error_code none;
  remove_abandoned(fs::temp_directory_path(none));
  return run_command_line(host_command_line(), count, words);
}

}  // namespace amazons::host
