#include <fmt/format.h>

#include <amazons/notation.hpp>

#include "bots/build/build.hpp"
#include "commands/commands.hpp"
#include "commands/games/solver_client.hpp"
#include "commands/games/verify.hpp"
#include "core/base/text.hpp"
#include "os/clock.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kUsualTimeToSolve{60'000};
constexpr Milliseconds kUsualTimeForProof = std::chrono::hours(24 * 7);

std::string quoted_or_null(const auto& value) {
  return value ? fmt::format("\"{}\"", to_string(*value)) : "null";
}

std::string moves_to_checkpoint(const std::string& file, const Position& position) {
  const ProofChecker checker = checker_from_checkpoint(file);
  std::string_view moves = checker.checkpoint_line();
  if (!take_word(moves).empty() && checker.theorem().start != position) {
    throw InputError("{} is of {}. Give that as --board, or name another file.", shown(file),
                     to_fen(checker.theorem().start));
  }
  return std::string(trim(moves));
}

SolverRequest chosen_request(const Arguments& arguments, const Position& position) {
  const bool wants_proof = arguments.has("--proof");
  PlayerLimits limits;
  if (const auto time = arguments.find("--movetime")) limits.set("movetime", *time, "--movetime");
  SolverRequest request{
      limits.movetime.value_or(wants_proof ? kUsualTimeForProof : kUsualTimeToSolve),
      arguments.has("--all"), arguments.has("--margin")};
  if (const auto file = arguments.find("--checkpoint")) request.checkpoint = fs::absolute(*file);
  if (const auto file = arguments.find("--checked")) {
    if (!wants_proof) throw InputError("--checked is only for a proof. Give --proof too.");
    request.proof_from = moves_to_checkpoint(*file, position);
  }
  return request;
}

std::string answer_as_json(const SolverAnswer& answer, const SolverRequest& request) {
  std::string text = fmt::format(R"({{"winner": {}, "move": {})", quoted_or_null(answer.winner),
                                 quoted_or_null(answer.move));
  if (request.all_moves) {
    Words moves;
    for (const Move move : answer.winning_moves.value_or(std::vector<Move>()))
      moves.push_back(quoted_or_null(&move));
    text +=
        R"(, "winning_moves": )" + (answer.winning_moves ? '[' + join(moves, ", ") + ']' : "null");
  }
  if (request.margin)
    text += R"(, "margin": )" + (answer.margin ? std::to_string(*answer.margin) : "null");
  return text + "}\n";
}

std::string answer_in_words(const SolverAnswer& answer, const SolverRequest& request,
                            const std::string& why_missing) {
  if (!answer.winner) return "No proof was found" + why_missing + '\n';
  std::string text = fmt::format("{} wins{}.\n", answer.winner == Side::white ? "White" : "Black",
                                 answer.move ? " with " + to_string(*answer.move) : "");
  if (request.margin) {
    text += answer.margin ? fmt::format("It has {} to spare.\n", count_of(*answer.margin, "move"))
                          : "The margin was not found" + why_missing + '\n';
  }
  if (request.all_moves && !answer.winning_moves) {
    text += "Not all moves were decided" + why_missing + '\n';
  } else if (request.all_moves) {
    text += fmt::format("The side to move has {}.\n",
                        count_of(answer.winning_moves->size(), "winning move"));
    for (const Move move : *answer.winning_moves) text += to_string(move) + '\n';
  }
  return text;
}

void require_place_for_proof(const Arguments& arguments) {
  const auto file = arguments.find("--proof");
  if (!file || file == "-") return;
  if (is_folder(*file)) throw InputError("--proof is the folder {}. Name a file.", shown(*file));
  const std::string start = is_file(*file) ? read_start_of_file(*file, kKiB) : "";
  if (!start.empty() && !start.starts_with(kProofHeading))
    throw InputError("--proof would write over {}, which is no proof. Name another file.",
                     shown(*file));
  if (const auto checkpoint = arguments.find("--checkpoint");
      checkpoint && full_path(*checkpoint) == full_path(*file))
    throw InputError("--proof and --checkpoint are the same file. Name two.");
}

int run_solve(const Arguments& arguments) {
  const Game game = chosen_board(arguments);
  SolverRequest request = chosen_request(arguments, game.position());
  require_place_for_proof(arguments);
  defer_interrupts();
  const BuiltBot engine = with_notes_printed(build_bot(chosen_engine(arguments)));
  const Instant half_time = Clock::now() + request.time / 2;
  const auto why_missing = [&]() -> std::string {
    if (Clock::now() >= half_time)
      return ". A longer --movetime may help, and --checkpoint keeps the work.";
    return ": the engine gave up early. Otrera does so if the regions that hold both colours have "
           "over 64 squares, or if it cannot count another region exactly.";
  };

  const auto proof = arguments.find("--proof");
  SolverAnswer answer;
  const auto solve = [&](ByteSink take_proof) {
    request.take_proof = std::move(take_proof);
    answer = ask_solver(engine, game, request);
    if (!proof || answer.is_proof_whole) return;
    const std::string known = answer.winner ? to_string(*answer.winner) + " wins, but " : "";
    throw std::runtime_error(known + "no whole proof was written" + why_missing());
  };
  if (!proof || proof == "-") {
    solve(proof ? write_output : ByteSink());
  } else {
    stream_to_file(*proof, [&](std::ostream& file) {
      solve([&](std::string_view block) {
        if (!(file << block))
          throw std::system_error(errno, std::generic_category(), "cannot write " + shown(*proof));
      });
    });
  }
  (proof == "-" ? write_error : write_output)(
      arguments.has("--json") ? answer_as_json(answer, request)
                              : answer_in_words(answer, request, why_missing()));
  return kExitDone;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Prove who wins a position",
          {board_parameter(),
           {"--all", "", "List every winning move"},
           {"--margin", "", "Say how many moves the winner has to spare"},
           {"--proof", "FILE", "Write a proof for 'verify' to this file, or to stdout for -"},
           {"--checked", "FILE", "Leave out of the proof what this checkpoint of 'verify' has"},
           {"--movetime", "MS", "Give up after this long (60000, or a week with --proof)"},
           {"--checkpoint", "FILE", "Keep the work in this file, and go on from it"},
           engine_parameter(),
           plugins_parameter(),
           {"--json", "", "Print the result as JSON"}},
          "amazons-host solve --board \"1q1q1/q3q/Q3Q/1Q1Q1 w\"",
          run_solve};
}

}  // namespace amazons::host
