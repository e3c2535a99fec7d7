#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <amazons/territory.hpp>
#include <map>
#include <numeric>

#include "evaluation/evaluator.hpp"
#include "evaluation/softmax.hpp"
#include "plugins/positions.hpp"
#include "training/float_net.hpp"

namespace otrera {
namespace {

constexpr int queen_part(int distance) { return distance >> kKingBits; }
constexpr int king_part(int distance) { return distance & kKingLevels; }

using amazons::Territory;

Position any_position(int largest, int most_amazons, amazons::Random& random) {
  while (true) {
    const int width = between(2, largest, random);
    const int height = between(2, largest, random);
    const int squares = width * height;
    const int each = std::min(most_amazons, squares / 4);
    const Contents contents{between(1, each, random), between(1, each, random),
                            between(squares / 3, squares, random)};
    Position position = scattered(width, height, contents, random);
    if (position.has_move()) return position;
  }
}

std::vector<Move> some_moves(const Position& position, amazons::Random& random) {
  std::vector<Move> moves(between(1, kBatch, random));
  for (Move& move : moves) move = random_move(position, random);
  return moves;
}

// Found with the SDK's own move generator. A square that is one move away has distance 0.
std::map<std::pair<int, int>, int> distances_from(Position position, Square start, bool as_king) {
  std::map<std::pair<int, int>, int> distances;
  std::vector<std::pair<Square, int>> reached{{start, -1}};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const auto [from, distance] = reached[i];
    position.for_each_step(from, [&, from = from, distance = distance](Square to) {
      if (as_king && std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > 1) return;
      if (distances.try_emplace({to.x, to.y}, distance + 1).second) {
        reached.emplace_back(to, distance + 1);
      }
    });
  }
  return distances;
}

TEST_CASE("every kernel finds the territory of the plain rules, on boards of any size") {
  amazons::Random random(1);
  for (int i = 0; i < 45; ++i) {
    Position position = any_position(std::array{16, 32, 52}[i % 3], 20, random);
    const std::vector<Move> moves = some_moves(position, random);
    const Side mover = position.to_move();
    for (const Kernels& kernels : all_kernels()) {
      INFO(kernels.name, " ", to_fen(position));
      std::array<Leads, kBatch> leads{};
      kernels.leads_after_moves(position, moves, leads.data());
      for (std::size_t lane = 0; lane < moves.size(); ++lane) {
        position.play(moves[lane]);
        REQUIRE(leads[lane].by_queen == Territory(position).lead(mover));
        REQUIRE(leads[lane].by_king == Territory(position, Territory::Metric::king).lead(mover));
        position.undo(moves[lane]);
      }
    }
  }
}

TEST_CASE("every kernel finds the distances of the plain rules") {
  amazons::Random random(2);
  const auto graph = std::make_unique<Graph>();
  for (int i = 0; i < 90; ++i) {
    const Position position =
        any_position(std::array{8, 10, kNetBoardSize}[i % 3], kNetAmazons, random);
    for (const Kernels& kernels : all_kernels()) {
      INFO(kernels.name, " ", to_fen(position));
      kernels.build_graph(position, *graph);
      for (std::size_t amazon = 0; amazon < graph->amazons; ++amazon) {
        const auto queen = distances_from(position, square_in(graph->amazon[amazon].cell), false);
        const auto king = distances_from(position, square_in(graph->amazon[amazon].cell), true);
        std::size_t reached = 0;
        for (std::size_t square = 0; square < graph->squares; ++square) {
          const int distance = graph->amazon[amazon].distances[square];
          if (distance == kFarthest) continue;
          const Square place = square_in(graph->cells[square]);
          const std::pair<int, int> at{place.x, place.y};
          REQUIRE(queen_part(distance) == std::min(queen.at(at), kQueenLevels));
          REQUIRE(king_part(distance) == std::min(king.at(at), kKingLevels));
          ++reached;
        }
        REQUIRE(reached == queen.size());
      }
    }
  }
}

TEST_CASE("the vector kernels agree with the scalar build") {
  amazons::Random random(3);
  for (int i = 0; i < 90; ++i) {
    const Position position =
        any_position(std::array{8, 10, kNetBoardSize}[i % 3], kNetAmazons, random);
    const std::vector<Move> moves = some_moves(position, random);
    const auto results_of = [&](const Kernels& kernels) {
      MoveCounts counts{};
      kernels.count_after_moves(position, moves, counts);
      std::vector<float> results;
      for (const auto& lanes : counts)
        results.insert(results.end(), &lanes[0], &lanes[0] + moves.size());
      Evaluator evaluator(best_nets(kind_of(position)), position, kernels);
      for (const PolicyMove& step : evaluator.policy_after(position, kNoMove))
        results.push_back(step.prior);
      const Move step{moves[0].from, moves[0].to, kNoSquare};
      for (const PolicyMove& arrow : evaluator.policy_after(position, step))
        results.push_back(arrow.prior);
      const Value value = evaluator.evaluate(position).value;
      results.insert(results.end(), {value.lead, value.outcome});
      return results;
    };
    const std::vector<float> scalar = results_of(all_kernels().back());
    for (const Kernels& kernels : all_kernels()) {
      INFO(kernels.name, " ", to_fen(position));
      const std::vector<float> results = results_of(kernels);
      for (std::size_t j = 0; j < scalar.size(); ++j) {
        REQUIRE(results[j] == doctest::Approx(scalar[j]).epsilon(0.002));
      }
    }
  }
  CHECK(all_kernels().size() > 1);
}

// The share of the engine's priors that would have to move to make them the learner's.
float distance_between(Evaluator& engine, FloatNet& learner, const Board& board, Move base) {
  std::vector<Move> moves;
  list_policy_moves(board.position(), base, moves);
  const Layer scores = learner.scores(board, moves);
  std::vector<float> chances(scores.rows);
  for (std::size_t i = 0; i < scores.rows; ++i) chances[i] = scores.values[i][0];
  softmax(chances);
  float distance = 0;
  for (const PolicyMove& entry : engine.policy_after(board, base)) {
    const auto index = std::ranges::find(moves, entry.move) - moves.begin() - 1;
    distance += std::abs(entry.prior - chances.at(index)) / 2;
  }
  return distance;
}

TEST_CASE("every kernel's integers give the value and the priors that the learner's floats give") {
  amazons::Random random(4);
  for (const auto file : {roomy_weights_file(), crowded_weights_file(), level_weights_file()}) {
    const Weights weights = weights_from_bytes(file);
    const Nets nets(weights);
    LearningNet value_net(weights.value);
    LearningNet policy_net(weights.policy);
    FloatNet value_floats(value_net);
    FloatNet policy_floats(policy_net);
    std::vector<float> errors;
    std::vector<float> distances;
    for (int i = 0; i < 90; ++i) {
      const Position position = any_position(std::array{8, 10, kNetBoardSize}[i % 3], 6, random);
      if (file == crowded_weights_file() && kind_of(position) != BoardKind::crowded) continue;
      value_floats.look_at(position);
      const Row outputs = *value_floats.value_outputs().values;
      const Value exact = value_from({outputs[0], outputs[1]}, value_floats.graph());
      const Move move = random_move(position, random);
      for (const Kernels& kernels : all_kernels()) {
        INFO(kernels.name, " ", to_fen(position));
        Evaluator engine(nets, position, kernels);
        policy_floats.look_at(position);
        for (const Move base : {kNoMove, Move{move.from, move.to, kNoSquare}})
          distances.push_back(distance_between(engine, policy_floats, position, base));
        if (const auto [value, is_counted] = engine.evaluate(position); !is_counted) {
          errors.push_back(std::abs(value.lead - exact.lead));
          if (i % 3 == 2) continue;
          REQUIRE(value.lead == doctest::Approx(exact.lead).epsilon(0.02).scale(10));
          REQUIRE(std::abs(value.outcome - exact.outcome) < 0.04);
        }
      }
    }
    // On a large, odd board many squares are alike, and so their errors of rounding add up.
    std::ranges::sort(errors);
    CHECK(errors.back() < 1.5);
    CHECK(errors.at(errors.size() * 9 / 10) < 0.15);
    std::ranges::sort(distances);
    CHECK(distances.back() < 0.12);
    CHECK(distances.at(distances.size() * 9 / 10) < 0.025);
  }
}

TEST_CASE("priors come in their order, and sum to 1, in a short list and in a long one") {
  for (const Kernels& kernels : all_kernels()) {
    for (const int count : {1, 17, 128, 129}) {
      std::vector<float> scores(count + kBatch);
      for (int i = 0; i < count; ++i) scores[i] = static_cast<float>(i % 3);
      std::vector<std::int32_t> order(count);
      kernels.rank_scores(std::span(scores).first(count), 0.5F, order.data());
      CHECK(std::accumulate(scores.begin(), scores.begin() + count, 0.0) ==
            doctest::Approx(1).epsilon(1e-4));
      for (int i = 1; i < count; ++i) {
        REQUIRE(std::pair(-(order[i - 1] % 3), order[i - 1]) <
                std::pair(-(order[i] % 3), order[i]));
        REQUIRE(scores[i] / scores[0] ==
                doctest::Approx(std::exp(order[i] % 3 / 2.0 - 1)).epsilon(1e-3));
      }
    }
  }
}

}  // namespace
}  // namespace otrera
