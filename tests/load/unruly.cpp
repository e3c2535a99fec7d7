// A bot that plays at random, and now and then misbehaves. It is built as a plugin, and as a
// program that is an engine or, if there is an amazons.in, a file bot. With any argument, that file
// bot is honest.
#include <unistd.h>

#include <amazons/bot.hpp>
#include <amazons/fen.hpp>
#include <amazons/notation.hpp>
#include <amazons/random.hpp>
#include <csignal>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>

using namespace amazons;

namespace {

Random chance(std::random_device{}());
std::size_t moves_per_fault = 1000;  // Zero for never.

[[noreturn]] void hang() {
  std::signal(SIGTERM, SIG_IGN);
  while (true) pause();
}

[[noreturn]] void flood(std::ostream& stream, const char* end) {
  while (true) stream << std::string(4000, 'x') << end << std::flush;
}

void leave_a_daemon() {
  if (fork() != 0) return;
  setsid();
  hang();
}

Move move_or_misbehave(const Position& position) {
  constexpr std::size_t kFaults = 10;
  if (moves_per_fault == 0) return random_move(position, chance);
  switch (chance.below(kFaults * moves_per_fault)) {
    case 0:
      std::abort();
    case 1:
      _exit(0);
    case 2:
      leave_a_daemon();
      std::raise(SIGSEGV);
      hang();
    case 3:
      leave_a_daemon();
      hang();
    case 4:
      kill(0, SIGSTOP);
      hang();
    case 5:
      flood(std::cout, "\n");
    case 6:
      flood(std::cout, "");
    case 7:
      flood(std::cerr, "\n");
    case 8:
      close(STDOUT_FILENO);
      hang();
    case 9:
      return {};
    default:
      return random_move(position, chance);
  }
}

std::string answer_to(std::istream& game) {
  Position position = standard_start();
  for (std::string word; game >> word;) {
    if (const auto move = parse_move(word)) position.play(*move);
  }
  return to_string(move_or_misbehave(position));
}

class Unruly : public Bot {
  std::optional<Move> choose_move(Turn& turn) override {
    return move_or_misbehave(turn.position());
  }
};

}  // namespace

AMAZONS_EXPORT_BOT(Unruly, .name = "unruly")

int main(int count, char** /*words*/) {
  if (std::ifstream question("amazons.in"); question) {
    // A process for each move makes whole games slow, so only the honest bot plays them.
    moves_per_fault = count > 1 ? 0 : 4;
    std::ofstream("amazons.out") << answer_to(question) << '\n';
    return 0;
  }
  std::istringstream game;
  for (std::string line; std::getline(std::cin, line);) {
    if (line == "uci") std::cout << "uciok" << std::endl;
    if (line == "isready") std::cout << "readyok" << std::endl;
    if (line.starts_with("position")) game = std::istringstream(line);
    if (line.starts_with("go")) std::cout << "bestmove " + answer_to(game) << std::endl;
  }
}
