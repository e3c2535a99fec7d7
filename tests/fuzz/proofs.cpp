// A proof, and the checkpoint of its checking.
#include "core/proofs/proof_checker.hpp"
#include "endgame/solver.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

namespace {

// Whatever is accepted must be true.
void check_proof(std::string_view text) try {
  host::ProofChecker checker;
  while (!text.empty()) {
    if (checker.read(host::take_line(text))) host::ProofChecker().resume(checker.checkpoint());
  }
  const auto [start, winner] = checker.proven();
  std::int64_t nodes = 0;
  const auto solution =
      otrera::solve(start, {1 << 16, [&](std::int64_t more) { return (nodes += more) > 10'000; }});
  require(!solution || solution->mover_wins == (winner == start.to_move()));
} catch (const host::Flaw& flaw) {
  require(*flaw.what() != 0);
}

void resume_check(std::string_view text) try {
  host::ProofChecker checker;
  checker.resume(text);
  host::ProofChecker again;
  again.resume(checker.checkpoint());
  require(again.checkpoint() == checker.checkpoint());
} catch (const host::Flaw& flaw) {
  require(*flaw.what() != 0);
}

}  // namespace

void add_proof_targets(Targets& targets) {
  targets["proof"] = check_proof;
  targets["proof_checkpoint"] = resume_check;
}

}  // namespace amazons::fuzz
