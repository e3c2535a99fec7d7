#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <amazons/territory.hpp>
#include <map>

#include "evaluation/evaluator.hpp"
#include "plugins/positions.hpp"

namespace otrera {
namespace {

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
      kernels.leads_after_moves(Bitboards(position), moves, leads.data());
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
  for (int i = 0; i < 100; ++i) {
    const Position position = any_position(kNetBoardSize, kNetAmazons, random);
    for (const Kernels& kernels : all_kernels()) {
      INFO(kernels.name, " ", to_fen(position));
      graph->build(kernels, position);
      const DistanceMap& distance_map = graph->distance_map;
      for (std::size_t amazon = 0; amazon < distance_map.amazons; ++amazon) {
        const auto queen = distances_from(position, distance_map.amazon[amazon], false);
        const auto king = distances_from(position, distance_map.amazon[amazon], true);
        std::size_t reached = 0;
        for (std::size_t square = 0; square < distance_map.squares; ++square) {
          const int distance = distance_map.distances[amazon][square];
          if (distance == kFarthest) continue;
          const std::pair<int, int> at{distance_map.square[square].x,
                                       distance_map.square[square].y};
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
  for (int i = 0; i < 100; ++i) {
    const Position position = any_position(kNetBoardSize, kNetAmazons, random);
    const std::vector<Move> moves = some_moves(position, random);
    const auto results_of = [&](const Kernels& kernels) {
      MoveCounts counts{};
      kernels.count_after_moves(Bitboards(position), moves, counts);
      std::vector<float> results;
      run_policy_net(kernels, embedded_weights().arrows, Bitboards(position), moves, results);
      for (const auto& lanes : counts)
        results.insert(results.end(), &lanes[0], &lanes[0] + moves.size());
      const Value value = Evaluator(embedded_weights(), position, kernels).evaluate(position).value;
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

}  // namespace
}  // namespace otrera
