#include "search/lines.hpp"

#include <algorithm>
#include <cmath>

namespace otrera {

namespace {

constexpr float kDoubt = 0.7F;  // About the worth of a move with one visit.

struct Ranked {
  const Node* node;
  float trusted_worth;  // Less than its worth, by more the fewer visits that rests on.
};

std::vector<Ranked> best_moves(const Tree& tree, const Node& parent, std::size_t most) {
  std::vector<Ranked> moves;
  tree.for_each_child(parent, [&](const Node& step) {
    tree.for_each_child(step, [&](const Node& move) {
      const auto visits = static_cast<float>(move.visits);
      const float doubt = move.child == kEnd ? 0 : kDoubt / std::sqrt(visits);
      if (visits > 0) moves.push_back({&move, move.worth() - doubt});
    });
  });
  std::ranges::stable_sort(moves, std::greater(), &Ranked::trusted_worth);
  moves.resize(std::min(most, moves.size()));
  return moves;
}

}  // namespace

std::vector<Line> best_lines(const Tree& tree, std::size_t most) {
  std::vector<Line> lines;
  for (const Ranked& first : best_moves(tree, tree.root(), most)) {
    Line line{{},
              first.node->forecast,
              static_cast<float>(first.node->visits) / static_cast<float>(tree.root().visits)};
    for (std::vector next{first}; !next.empty(); next = best_moves(tree, *next.front().node, 1)) {
      line.moves.push_back(next.front().node->move);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace otrera
