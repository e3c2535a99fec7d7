#include "commands/games/solver_client.hpp"

#include <amazons/fen.hpp>
#include <future>

#include "core/proofs/proof_checker.hpp"
#include "os/console.hpp"
#include "os/named_pipe.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr int kMostSolverThreads = 16;

SolverAnswer run_solver(BuiltBot built, const Game& game, const SolverRequest& request,
                        const std::string& proof_file) {
  std::vector<OptionValue>& options = built.spec.options;
  if (request.checkpoint) options.push_back({"Checkpoint", request.checkpoint->string()});
  if (request.all_moves) options.push_back({"AllMoves", "true"});
  if (request.margin) options.push_back({"Margin", "true"});
  if (!proof_file.empty()) options.push_back({"Proof", proof_file});
  if (!request.proof_from.empty()) options.push_back({"ProofFrom", request.proof_from});
  EngineClient engine(std::move(built),
                      {{"Solve", "true"},
                       {"Hash", "1024"},
                       {"Threads", std::to_string(std::min(usable_cores(), kMostSolverThreads))}});
  SolverAnswer answer;
  std::vector<Move> wins;
  engine.listen([&](std::string_view text) {
    if (const auto move = take_prefix(text, "wins ") ? parse_move(text) : std::nullopt) {
      wins.push_back(*move);
    } else if (text == "all moves tried") {
      answer.winning_moves = wins;
    } else if (take_prefix(text, "margin ")) {
      answer.margin = parse_integer(text);
    } else if (text == "proof written") {
      answer.is_proof_whole = true;
    } else {
      write_error(
          fmt::format("{} million nodes: {}\n", engine.nodes() / 1'000'000, excerpt(text, 200)));
    }
  });
  const BestMove best = engine.analyse(game, {.movetime = request.time.count()});
  const Side mover = game.position().to_move();
  if (best.score && best.score->proven)
    answer.winner = best.score->value > 0 ? mover : opponent(mover);
  if (answer.winner == mover) answer.move = best.move;
  return answer;
}

// The engine's stdout is taken by the protocol, so the proof comes through a pipe of its own.
SolverAnswer run_solver_with_pipe(const BuiltBot& engine, const Game& game,
                                  const SolverRequest& request) {
  auto pipe = std::make_unique<NamedPipe>();
  const std::string name = pipe->name();
  std::atomic<bool> has_ended = false;
  std::future<void> reader = std::async(std::launch::async, [&] {
    const auto own = std::move(pipe);  // If this thread fails, the engine's next write fails too.
    while (true) {
      const bool is_last = has_ended;
      const std::string_view block = own->read();
      if (block.empty() && is_last) return;
      request.take_proof(block);
    }
  });
  std::future<SolverAnswer> solver =
      std::async(std::launch::deferred, run_solver, engine, game, request, name);
  solver.wait();
  has_ended = true;
  reader.get();  // Its failure is the cause of any that the engine has had.
  return solver.get();
}

// An engine is never asked about a position in which it has no move.
SolverAnswer answer_at_end(const BuiltBot& engine, Position position,
                           const SolverRequest& request) {
  const Side winner = opponent(position.to_move());
  SolverAnswer answer{winner, std::nullopt, std::vector<Move>(), 0, true};
  if (request.take_proof) {
    request.take_proof(
        fmt::format("{}\n{} wins {}\ncount\n", kProofHeading, to_string(winner), to_fen(position)));
  }
  position.set_to_move(winner);
  if (!request.margin || !position.has_move()) return answer;
  // The loser would have to use its first spare move at once.
  const SolverAnswer rest = run_solver(engine, Game(position), {request.time, false, true}, "");
  if (rest.winner != opponent(winner))
    answer.margin = rest.margin ? std::optional(*rest.margin + 1) : std::nullopt;
  return answer;
}

}  // namespace

SolverAnswer ask_solver(const BuiltBot& engine, const Game& game, const SolverRequest& request) {
  if (!game.position().has_move()) return answer_at_end(engine, game.position(), request);
  return request.take_proof ? run_solver_with_pipe(engine, game, request)
                            : run_solver(engine, game, request, "");
}

}  // namespace amazons::host
