#include "search/solving.hpp"

#include <amazons/notation.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "endgame/separated.hpp"

namespace otrera {

namespace {

std::string describe(const std::vector<ProofStep>& steps) {
  std::string text = steps.empty() ? "at the start" : "at";
  for (const auto& [move, number, moves] : steps)
    text += ' ' + (move ? to_string(*move) : "pass") + " (" + std::to_string(number) + " of " +
            std::to_string(moves) + ')';
  return text;
}

std::vector<MoveOrPass> parse_way(const std::string& text) {
  std::vector<MoveOrPass> moves;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!moves.emplace_back(amazons::parse_move(word)) && word != "pass")
      throw std::runtime_error("ProofFrom must be the moves of a proof's checkpoint.");
  }
  return moves;
}

}  // namespace

std::optional<Solution> solve_aloud(const Position& position, SolverOptions options,
                                    const SolveSettings& settings, const amazons::Turn& turn) {
  std::int64_t nodes = 0;
  options.should_stop = [&, should_stop = options.should_stop](std::int64_t more) {
    nodes += more;
    return should_stop(more);
  };
  const auto say = [&](const std::string& text) { turn.report({.nodes = nodes, .text = text}); };
  options.on_progress = [&](const std::vector<ProofStep>& steps) { say(describe(steps)); };
  options.salt = turn.seed();
  options.checkpoint = settings.checkpoint;
  options.questions = {settings.all_moves, settings.margin};
  std::ofstream proof;
  if (!settings.proof.empty()) {
    options.questions.proof_from = parse_way(settings.proof_from);  // Before the file is emptied.
    proof.open(std::filesystem::path(std::u8string(settings.proof.begin(), settings.proof.end())),
               std::ios::binary);
    if (!proof) throw std::runtime_error(settings.proof + " cannot be written. Name another file.");
    options.questions.proof = &proof;
  }

  const std::optional<Solution> solution = solve(position, options);
  if (!solution) return solution;
  if (solution->winning_moves) {
    for (const Move move : *solution->winning_moves) say("wins " + to_string(move));
    say("all moves tried");
  }
  if (solution->margin) say("margin " + std::to_string(*solution->margin));
  if (solution->is_proof_written) say("proof written");
  return solution;
}

std::string describe_regions(const Position& position, Filler& filler) {
  constexpr std::int64_t kEffort = 500'000;
  std::string text;
  for (const OwnRegion& region : count_own_regions(position, filler, kEffort)) {
    const auto [at_least, at_most, first] = region.filling;
    text +=
        to_string(region.side) + ':' + to_string(region.amazon) + '=' + std::to_string(at_least);
    text += at_most > at_least ? '-' + std::to_string(at_most) + ' ' : " ";
  }
  return text + "contested=" + std::to_string(contested_squares(position));
}

}  // namespace otrera
