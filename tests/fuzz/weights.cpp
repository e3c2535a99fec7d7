// A user's own weights for Otrera.
#include <amazons/fen.hpp>
#include <cmath>

#include "evaluation/evaluator.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

namespace {

void play_with(const std::string& bytes) {
  std::unique_ptr<otrera::Weights> weights;
  try {
    weights = otrera::weights_from_bytes(bytes);
  } catch (const std::runtime_error&) {
    return;
  }
  const std::string written = otrera::to_bytes(*weights);
  require(otrera::to_bytes(*otrera::weights_from_bytes(written)) == written);
  const auto nets = std::make_unique<otrera::Nets>(*weights);
  otrera::Evaluator evaluator(*nets, standard_start());
  require(std::isfinite(evaluator.evaluate(standard_start()).value.q()));
  for (const otrera::PolicyMove& entry : evaluator.policy_after(standard_start(), otrera::kNoMove))
    require(std::isfinite(entry.prior));
}

}  // namespace

void add_weights_targets(Targets& targets) {
  // A fuzzer's input is far shorter than a whole file, so it also replaces both ends of real ones.
  targets["weights"] = [](std::string_view text) {
    play_with(std::string(text));
    for (const auto file : {otrera::level_weights_file(), otrera::roomy_weights_file()}) {
      const std::string_view part = text.substr(0, file.size() / 2);
      play_with(std::string(file).replace(file.find('\n') + 1, part.size(), part));
      play_with(std::string(file).replace(file.size() - part.size(), part.size(), part));
    }
  };
}

}  // namespace amazons::fuzz
