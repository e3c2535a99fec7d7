#include "training/samples.hpp"

#include <algorithm>

#include "search/search_constants.hpp"

namespace otrera {

namespace {

// The lambda of TD(lambda): a position's target takes this much from the rest of the game, and the
// remainder from its best move.
constexpr float kLambda = 0.75F;

// A move whose q is this much lower gets 1/e of the chance for each visit.
constexpr float kTemperature = 0.08F;

constexpr std::size_t kDecidedPositionsPerSample = 3;

Sample sample_at(const Board& board, Value value, std::span<const TriedMove> tried) {
  Sample sample{{},
                static_cast<std::uint8_t>(board.width()),
                static_cast<std::uint8_t>(board.height()),
                board.position().to_move(),
                static_cast<std::uint8_t>(phase_of(board)),
                value,
                {}};
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x)
      sample.ranks[y] |= static_cast<std::uint32_t>(board.position().at({x, y})) << 2 * x;
  }
  if (tried.size() < 2) return sample;
  constexpr float kLowestExponent = -40;
  const float best = std::ranges::max(tried, {}, &TriedMove::q).q;
  const float temperature = kTemperature * kShortSearch.spread_at(value.outcome);
  sample.choices.reserve(tried.size());
  for (const auto& [move, visits, q] : tried) {
    const float each = std::exp(std::max((q - best) / temperature, kLowestExponent));
    sample.choices.push_back({move, visits, each * static_cast<float>(visits)});
  }
  return sample;
}

void add_samples(const GameRecord& game, std::vector<Sample>& samples) {
  if (game.plies.empty()) return;
  Board board(game.start);
  for (const Ply& ply : game.plies) board.play(ply.move);
  std::span tried(game.tried_moves);
  Value later = -game.plies.back().played;
  for (std::size_t i = game.plies.size(); i-- > 0;) {
    const Ply& ply = game.plies[i];
    board.undo(ply.move);
    // Only the difference between a move's evaluation and the later target is passed back, so a bad
    // move does not count against the position that it was played in.
    later = {
        ply.best.lead - kLambda * (later.lead + ply.played.lead),
        std::clamp(ply.best.outcome - kLambda * (later.outcome + ply.played.outcome), -1.0F, 1.0F)};
    if (!is_decided(ply.best) || (i + game.plies.size()) % kDecidedPositionsPerSample == 0)
      samples.push_back(sample_at(board, later, tried.last(ply.tried_moves)));
    tried = tried.first(tried.size() - ply.tried_moves);
  }
}

}  // namespace

Position Sample::position() const {
  Position position(width, height, to_move);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      position.set({x, y}, static_cast<amazons::Cell>(ranks[y] >> 2 * x & 3));
  }
  return position;
}

std::vector<Sample> samples_of(std::span<const GameRecord> games) {
  std::vector<Sample> samples;
  for (const GameRecord& game : games) add_samples(game, samples);
  return samples;
}

}  // namespace otrera
