#include "training/graph_lists.hpp"

#include <functional>
#include <ranges>

namespace otrera {

namespace {

void add_list(Lists& lists, const auto& items) {
  for (const auto item : items) lists.add(static_cast<int>(item));
  lists.end_list();
}

void add_neighbours(Lists& lists, const Graph& graph, int cell) {
  for (const int step : kRing)
    lists.add(graph.square_at[cell + step], graph.square_at[cell + step] != kNoNeighbour);
  lists.end_list();
}

void add_squares(Lists& lists, const Graph& graph, const SquareBits& squares, auto item_of) {
  for (std::size_t first = 0; first < graph.squares; first += 64) {
    for (std::uint64_t left = squares[first / 64]; left != 0; left &= left - 1)
      lists.add(static_cast<int>(item_of(first + std::countr_zero(left))));
  }
  lists.end_list();
}

void add_lines(Lists& lines, Lists& lines_through, const Graph& graph) {
  std::array<std::array<std::size_t, kLineSteps.size()>, kNetSquares> through;
  for (std::size_t way = 0; way < kLineSteps.size(); ++way) {
    for (int cell : std::span(graph.cells).first(graph.squares)) {
      if (graph.square_at[cell - kLineSteps[way]] != kNoNeighbour) continue;
      for (; graph.square_at[cell] != kNoNeighbour; cell += kLineSteps[way]) {
        lines.add(graph.square_at[cell]);
        through[graph.square_at[cell]][way] = lines.count();
      }
      lines.end_list();
    }
  }
  for (std::size_t i = 0; i < graph.squares; ++i) add_list(lines_through, through[i]);
}

}  // namespace

void GraphLists::fill_from(const Graph& graph, bool with_lines) {
  for (Lists* lists :
       {&square_features, &nearest_amazons, &neighbours, &lines_through, &lines, &amazon_features,
        &claims, &side, &adjacent_squares, &squares_in_reach, &controlled_squares, &all_squares,
        &mover_amazons, &other_amazons, &board_features}) {
    lists->clear();
  }
  for (std::size_t i = 0; i < graph.squares; ++i) {
    for (const PerSquare& features : graph.square_features) square_features.add(features[i]);
    square_features.end_list();
    for (const SideDistances& each : graph.sides)
      nearest_amazons.add(each.amazon[i], each.amazon[i] != kNoAmazon);
    nearest_amazons.end_list();
    add_neighbours(neighbours, graph, graph.cells[i]);
  }
  if (with_lines) add_lines(lines, lines_through, graph);
  for (std::size_t i = 0; i < graph.amazons; ++i) {
    const AmazonNode& node = graph.amazon[i];
    add_list(amazon_features, std::span(node.features).first(graph.features_of_amazon()));
    add_squares(claims, graph, node.claimed, [&](std::size_t at) { return node.claims[at]; });
    add_list(side, std::array{graph.side_of(i)});
    add_neighbours(adjacent_squares, graph, node.cell);
    add_squares(squares_in_reach, graph, node.in_reach, std::identity());
    add_squares(controlled_squares, graph, node.controlled, std::identity());
  }
  add_list(all_squares, std::views::iota(std::size_t{0}, graph.squares));
  add_list(mover_amazons, std::views::iota(std::size_t{0}, graph.movers));
  add_list(other_amazons, std::views::iota(graph.movers, graph.amazons));
  add_list(board_features, graph.board_features);
}

}  // namespace otrera
