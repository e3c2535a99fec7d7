#include "endgame/guesses.hpp"

#include <algorithm>
#include <cmath>

namespace otrera {

namespace {

// A guess takes as long as thirty nodes.
constexpr int kLeastCostToGuess = 1350;
constexpr int kCostForOneGuess = 950;
constexpr float kCostPerDoublingOfGuesses = 120;
constexpr int kUsualGainFromGuess = 730;
constexpr float kTrustedLead = 1;

constexpr float kCostOfLosing = 470;
constexpr float kCostOfSquareBehind = 50;
constexpr float kSquaresOfDoubt = 2;
constexpr float kSquaresOfDoubtAfterSearch = 1;

// A playout takes as long as fifty nodes, so a search adds about a hundredth to its proof.
constexpr float kNodesPerPlayout = 5000;
constexpr float kLeastPlayouts = 600;
constexpr float kMostPlayouts = 600'000;
constexpr float kPassedOver = 0.3F;

// The number of moves that get a lookahead grows with the square root of the expected nodes.
constexpr float kNodesForOneLookahead = 10'000;
constexpr float kMostLookaheads = 60;
constexpr std::size_t kLeastMovesInFull = 4;
// Two moves on, the cost itself shows much of the lead.
constexpr float kShareOfGainInLookahead = 0.5F;

}  // namespace

// What the lead takes off the cost.
int Guesses::Guessed::gain(float squares_of_doubt) const {
  return static_cast<int>(kCostOfLosing * std::tanh(lead / squares_of_doubt) +
                          kCostOfSquareBehind * lead);
}

// This is a rough fit to the sizes of proofs. A move that loses is soon refuted.
float Guesses::Guessed::expected_nodes() const {
  const float margin = lead > 0 ? 1.2F * lead : -3 * lead;
  return std::exp2(static_cast<float>(candidate.proof_cost) / 60 - margin - 9.5F);
}

void Guesses::reorder(const Endgame& game, std::span<Candidate> shortlist) {
  if (shortlist.front().proof_cost < kLeastCostToGuess || !guide_.lead) return;
  set_up(game);
  guessed_.clear();
  int least_cost = std::numeric_limits<int>::max();
  for (const Candidate& candidate :
       ShortlistRule{kCostForOneGuess, kCostPerDoublingOfGuesses}.first_of(shortlist)) {
    if (candidate.proof_cost - kUsualGainFromGuess > least_cost) break;
    guessed_.push_back(guess(game, candidate));
    least_cost = std::min(least_cost, guessed_.back().proof_cost(kSquaresOfDoubt));
  }
  sort(kSquaresOfDoubt);
  const bool has_searched = guide_.good_moves && refine_by_search(game, shortlist);
  if (guide_.looks_ahead) refine_by_lookahead(game, has_searched);
  std::ranges::transform(guessed_, shortlist.begin(), [](Guessed guessed) {
    guessed.candidate.guess =
        guessed.lead > kTrustedLead ? Candidate::Guess::wins : Candidate::Guess::doubtful;
    return guessed.candidate;
  });
}

// The mover is White, and spare moves are left out.
void Guesses::set_up(const Endgame& game) {
  const std::vector<std::uint8_t> walls(
      static_cast<std::size_t>(position_.width()) * position_.height(),
      static_cast<std::uint8_t>(Cell::arrow));
  position_ = Position(position_.width(), position_.height(), Side::white, walls.data());
  for (const auto& [squares, cell] :
       {std::pair(game.mover, Cell::white), {game.other, Cell::black}, {game.empty, Cell::empty}}) {
    for_each_in(squares, [&, cell = cell](int square) {
      position_.set(square_of(board_.grid_index(square)), cell);
    });
  }
}

Guesses::Guessed Guesses::guess(const Endgame& game, const Candidate& candidate) {
  // The net cannot be shown a spare move, which therefore keeps its cost.
  if (candidate.move.is_spare()) return {candidate};
  const Move move = full_move(board_, candidate.move);
  position_.play(move);
  const float lead = static_cast<float>(game.spare) - guide_.lead(position_);
  position_.undo(move);
  return {candidate, lead};
}

void Guesses::sort(float squares_of_doubt) {
  std::ranges::sort(guessed_, {},
                    [&](const Guessed& guessed) { return guessed.proof_cost(squares_of_doubt); });
}

// Returns whether a search was worth its time, and found moves.
bool Guesses::refine_by_search(const Endgame& game, std::span<const Candidate> shortlist) {
  const float playouts =
      std::min(guessed_.front().expected_nodes() / kNodesPerPlayout, kMostPlayouts);
  if (playouts < kLeastPlayouts || !position_.has_move()) return false;
  const std::vector<Guide::GoodMove> good =
      guide_.good_moves(position_, static_cast<int>(playouts), poll_);
  if (good.empty()) return false;
  for (const Candidate& candidate : shortlist.subspan(guessed_.size()))
    guessed_.push_back(guess(game, candidate));
  const auto spare = static_cast<float>(game.spare);
  const float least = spare + std::ranges::min(good, {}, &Guide::GoodMove::lead).lead;
  for (auto& [candidate, lead] : guessed_) {
    if (candidate.move.is_spare()) continue;
    const auto found =
        std::ranges::find(good, full_move(board_, candidate.move), &Guide::GoodMove::move);
    // A move that the search passed over is worse than those that it went into.
    lead = found != good.end() ? spare + found->lead : std::min(lead, least - kPassedOver);
  }
  sort(kSquaresOfDoubtAfterSearch);
  return true;
}

// Only the first move changes, since the others are seldom needed. This must come last, because it
// sets up other positions.
void Guesses::refine_by_lookahead(const Endgame& game, bool has_searched) {
  const auto count = static_cast<std::size_t>(std::min(
      std::sqrt(guessed_.front().expected_nodes() / kNodesForOneLookahead), kMostLookaheads));
  if (count < 2 || guessed_.size() < 2 || guessed_.front().lead < 0) return;
  const auto gain_of = [](const Guessed& guessed, float squares_of_doubt) {
    return kShareOfGainInLookahead * static_cast<float>(guessed.gain(squares_of_doubt));
  };
  const auto cost_of_answer = [&](const Endgame& later, const Candidate& answer) {
    set_up(later);
    return static_cast<float>(answer.proof_cost) - gain_of(guess(later, answer), kSquaresOfDoubt);
  };
  const std::span tried = std::span(guessed_).first(std::min(count, guessed_.size()));
  auto best = tried.begin();
  float least_cost = std::numeric_limits<float>::infinity();
  for (auto it = best; it != tried.end(); ++it) {
    // A search has seen further than the guesses two moves on.
    const float gain = has_searched ? gain_of(*it, kSquaresOfDoubtAfterSearch) : 0;
    const float cost =
        lookahead_.proof_cost(after(game, it->candidate.move), std::max(count, kLeastMovesInFull),
                              least_cost + gain, cost_of_answer) -
        gain;
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = it;
  }
  std::rotate(tried.begin(), best, best + 1);
}

}  // namespace otrera
