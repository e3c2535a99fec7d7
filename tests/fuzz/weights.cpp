// A user's own weights for Otrera, and the games of a training.
#include <amazons/fen.hpp>
#include <amazons/legality.hpp>
#include <cmath>

#include "evaluation/evaluator.hpp"
#include "targets.hpp"
#include "training/samples.hpp"

namespace amazons::fuzz {

namespace {

void play_with(const std::string& bytes) {
  std::optional<otrera::Weights> weights;
  try {
    weights = otrera::weights_from_bytes(bytes);
  } catch (const std::runtime_error&) {
    return;
  }
  const std::string written = otrera::to_bytes(*weights);
  require(otrera::to_bytes(otrera::weights_from_bytes(written)) == written);
  const otrera::Nets nets(*weights);
  otrera::Evaluator evaluator(nets, standard_start());
  require(std::isfinite(evaluator.evaluate(standard_start()).value.q()));
  for (const otrera::PolicyMove& entry : evaluator.policy_after(standard_start(), otrera::kNoMove))
    require(std::isfinite(entry.prior));
  const otrera::Move step{{3, 0}, {3, 4}, otrera::kNoSquare};
  for (const otrera::PolicyMove& entry : evaluator.policy_after(standard_start(), step))
    require(std::isfinite(entry.prior));
}

void take_samples(std::string_view bytes) {
  std::vector<otrera::GameRecord> games;
  try {
    games = otrera::games_from_bytes(bytes);
  } catch (const std::runtime_error&) {
    return;
  }
  for (const otrera::Sample& sample : otrera::samples_of(games)) {
    require(std::isfinite(sample.value.q()));
    for (const auto& choice : sample.choices)
      require(choice.chance > 0 && !why_illegal(sample.position(), choice.move));
  }
}

}  // namespace

void add_weights_targets(Targets& targets) {
  targets["training_games"] = take_samples;
  // A fuzzer's input is far shorter than a whole file, so it also replaces both ends of real ones.
  targets["weights"] = [](std::string_view text) {
    play_with(std::string(text));
    for (const auto file : {otrera::level_weights_file(), otrera::roomy_weights_file()}) {
      const std::string_view part = text.substr(0, file.size() / 2);
      constexpr std::size_t kLongestHeader = 21;
      play_with(std::string(file).replace(kLongestHeader, part.size(), part));
      play_with(std::string(file).replace(file.size() - part.size(), part.size(), part));
    }
  };
}

}  // namespace amazons::fuzz
