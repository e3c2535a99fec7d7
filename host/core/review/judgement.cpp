#include "core/review/judgement.hpp"

#include <array>
#include <cmath>

namespace amazons::host {

namespace {

constexpr double kDecisiveSquares = 6;

// The least fall in winning chances for each judgement.
constexpr std::array kLeastFalls{0.2, 0.4, 0.7};

}  // namespace

Score reversed(Score score) { return {-score.value, score.proven}; }

double winning_chances(Score score) {
  if (score.proven) return score.value > 0 ? 1 : -1;
  return std::tanh(static_cast<double>(score.value) / 100 / kDecisiveSquares);
}

std::string_view name_of(Judgement judgement) {
  constexpr std::array kNames{"inaccuracy", "mistake", "blunder"};
  return kNames.at(static_cast<std::size_t>(judgement));
}

std::optional<Judgement> judge_move(const BestMove& before, Move played, const BestMove& after) {
  if (!before.score || !after.score || !before.move || before.move == played) {
    return std::nullopt;
  }
  const double fall = winning_chances(*before.score) + winning_chances(*after.score);
  // However bad it looked, nothing had shown that the position was lost.
  const bool ends_hope = after.score->proven && after.score->value > 0 && !before.score->proven;
  auto judgement = ends_hope ? std::optional(Judgement::inaccuracy) : std::nullopt;
  for (std::size_t i = 0; i < kLeastFalls.size(); ++i) {
    if (fall >= kLeastFalls[i]) judgement = static_cast<Judgement>(i);
  }
  return judgement;
}

}  // namespace amazons::host
