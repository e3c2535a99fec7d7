#include <fmt/format.h>

#include "commands/commands.hpp"
#include "os/console.hpp"

namespace amazons::host {

namespace {

int run_perft(const Arguments& arguments) {
  constexpr int kLongestGame = kMaxBoardSize * kMaxBoardSize;
  const auto depth = arguments.integer("DEPTH", 0, kLongestGame).value_or(0);
  Position position = chosen_board(arguments).position();
  write_output(fmt::format("{}\n", perft(position, static_cast<int>(depth))));
  return kExitDone;
}

}  // namespace

Command perft_command() {
  return {"perft",
          "Count the move sequences of a length, to test a move generator against",
          {{"DEPTH", "", "The number of moves", Count::one}, board_parameter()},
          "amazons-host perft 2 --board 8x8",
          run_perft};
}

}  // namespace amazons::host
