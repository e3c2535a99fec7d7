#include "evaluation/graph.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace otrera {

namespace {

// A range of features, with one for each combination of its digits. A digit that is too large
// counts as the largest.
template <int... kBases>
struct FeatureGroup {
  int first;

  constexpr int end() const { return first + (kBases * ...); }
  constexpr int operator()(decltype(kBases)... digits) const {
    int index = 0;
    ((index = index * kBases + std::min(digits, kBases - 1)), ...);
    return first + index;
  }
};

constexpr int kShapes = 51;  // The patterns of eight neighbours, up to rotation and reflection.
constexpr int kQueenParts = kUnreachable + 1;
constexpr int kKingParts = kKingLevels + 1;
constexpr int kLargestLead = 20;

constexpr FeatureGroup<kQueenParts, kQueenParts, 9> kQueenRace{kClaims};
constexpr FeatureGroup<kKingParts, kKingParts, 3> kKingRace{kQueenRace.end()};
constexpr FeatureGroup<kShapes, 5> kSquareShape{kKingRace.end()};
constexpr FeatureGroup<kQueenParts, kQueenParts> kSupport{kSquareShape.end()};
constexpr FeatureGroup<kShapes, 2> kAmazonShape{kSupport.end()};
constexpr FeatureGroup<2, 2, 6, 6> kRelation{kAmazonShape.end()};
constexpr FeatureGroup<2> kSide{kRelation.end()};
constexpr FeatureGroup<2 * kLargestLead + 1> kLead{kSide.end()};
constexpr FeatureGroup<80> kContested{kLead.end()};
constexpr FeatureGroup<16> kTied{kContested.end()};
constexpr FeatureGroup<46> kSquareCount{kTied.end()};
constexpr int kConstant = kSquareCount.end();
static_assert(kConstant + 1 == kFeatures);

constexpr int kStride = kNetBoardSize + 2;
constexpr std::array kRing{-kStride - 1, -kStride, -kStride + 1, 1,
                           kStride + 1,  kStride,  kStride - 1,  -1};

constexpr auto kShapeOf = [] {
  std::array<std::uint8_t, 256> shapes{};
  int count = 0;
  for (unsigned ring = 0; ring < shapes.size(); ++ring) {
    std::uint8_t mirrored = 0;
    for (int i = 0; i < 8; ++i) mirrored |= (ring >> i & 1) << (8 - i) % 8;
    unsigned first = ring;
    for (int turn = 0; turn < 8; turn += 2) {
      first = std::min<unsigned>(
          {first, std::rotl(static_cast<std::uint8_t>(ring), turn), std::rotl(mirrored, turn)});
    }
    shapes[ring] = first == ring ? count++ : shapes[first];
  }
  return shapes;
}();

constexpr auto kNeighboursOf = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned ring = 0; ring < counts.size(); ++ring) counts[ring] = std::popcount(ring);
  return counts;
}();

class GraphBuilder {
 public:
  explicit GraphBuilder(Graph& graph) : graph_(graph), map_(graph.distance_map) {
    square_at_.fill(kNotListed);
    for (std::size_t i = 0; i < map_.squares; ++i) {
      square_at_[cell_of(map_.square[i])] = static_cast<std::int16_t>(i);
    }
  }

  void build(const Kernels& kernels) {
    for (std::size_t i = 0; i < map_.squares; ++i) add_square(i);
    for (std::size_t i = 0; i < map_.amazons; ++i) {
      add_amazon(i);
      add_claims(kernels, i);
    }
    graph_.territory_lead = lead_;
    graph_.contested = contested_;
    graph_.all_squares.add_range(0, map_.squares);
    graph_.mover_amazons.add_range(0, map_.movers);
    graph_.other_amazons.add_range(map_.movers, map_.amazons);
    graph_.board_features.add_list(kLead(std::max(lead_ + kLargestLead, 0)), kContested(contested_),
                                   kTied(tied_), kSquareCount(static_cast<int>(map_.squares / 2)));
    graph_.constant_feature.add_list(kConstant);
  }

 private:
  static constexpr std::int16_t kNotListed = -1;

  static int cell_of(Square square) { return (square.y + 1) * kStride + square.x + 1; }

  // Lists the reachable squares around one, and returns a bit for each, the corners being the even
  // bits. It avoids branches, because they could not be predicted.
  unsigned list_neighbours(Square square, std::uint16_t*& neighbours) const {
    unsigned ring = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kRing.size(); ++i) {
      const std::int16_t neighbour = square_at_[cell_of(square) + kRing[i]];
      const unsigned reachable = neighbour != kNotListed ? 1 : 0;
      *neighbours = neighbour;
      neighbours += reachable;
      ring |= reachable << i;
    }
    return ring;
  }

  void add_square(std::size_t i) {
    const auto& [mine, theirs] = map_.sides;
    const int my_moves = queen_part(mine.nearest[i]);
    const int their_moves = queen_part(theirs.nearest[i]);
    const int i_reach = my_moves != kUnreachable ? 1 : 0;
    const int they_reach = their_moves != kUnreachable ? 1 : 0;
    const int race = (my_moves >= their_moves ? 1 : 0) + (my_moves > their_moves ? 1 : 0);
    lead_ += 1 - race;
    contested_ += i_reach & they_reach;
    tied_ += race & 1;

    std::uint16_t* neighbours = graph_.neighbours.next();
    const unsigned ring = list_neighbours(map_.square[i], neighbours);
    graph_.neighbours.end_list(neighbours);
    graph_.square_features.add_list(
        kQueenRace(my_moves, their_moves, kNeighboursOf[ring]),
        kKingRace(mine.king[i], theirs.king[i], race),
        kSquareShape(kShapeOf[ring], race + they_reach + 1 - i_reach),
        kSupport(queen_part(mine.second[i]), queen_part(theirs.second[i])));
    std::uint16_t* const nearest = graph_.nearest_amazons.next();
    nearest[0] = mine.amazon[i];
    nearest[i_reach] = theirs.amazon[i];
    graph_.nearest_amazons.end_list(nearest + i_reach + they_reach);
    graph_.itself.add_list(i);
  }

  int side_of(std::size_t amazon) const { return amazon < map_.movers ? 0 : 1; }

  void add_amazon(std::size_t amazon) {
    const Square at = map_.amazon[amazon];
    const int side = side_of(amazon);
    std::array<std::uint16_t, kRing.size()> unused{};
    std::uint16_t* neighbours = unused.data();
    std::uint16_t* features = graph_.amazon_features.next();
    *features++ = kAmazonShape(kShapeOf[list_neighbours(at, neighbours)], side);
    for (std::size_t other = 0; other < map_.amazons; ++other) {
      const int across = std::abs(at.x - map_.amazon[other].x);
      const int up = std::abs(at.y - map_.amazon[other].y);
      *features++ = kRelation(side, side_of(other), std::min(across, up), std::max(across, up));
    }
    graph_.amazon_features.end_list(features);
    graph_.side_feature.add_list(kSide(side));
  }

  void add_claims(const Kernels& kernels, std::size_t amazon) {
    ClaimLists lists{graph_.claim_features.next(), graph_.adjacent_squares.next(),
                     graph_.squares_in_reach.next(), graph_.controlled_squares.next()};
    kernels.list_claims(map_, amazon, lists);
    graph_.claim_features.end_list(lists.claims);
    graph_.adjacent_squares.end_list(lists.adjacent);
    graph_.squares_in_reach.end_list(lists.in_reach);
    graph_.controlled_squares.end_list(lists.controlled);
  }

  Graph& graph_;
  const DistanceMap& map_;
  std::array<std::int16_t, std::size_t{kStride} * kStride> square_at_;
  int lead_ = 0;
  int contested_ = 0;
  int tied_ = 0;
};

}  // namespace

void Graph::build(const Kernels& kernels, const Position& position) {
  for (Lists* lists :
       {&square_features, &nearest_amazons, &neighbours, &itself, &amazon_features, &claim_features,
        &side_feature, &adjacent_squares, &squares_in_reach, &controlled_squares, &all_squares,
        &mover_amazons, &other_amazons, &board_features, &constant_feature}) {
    lists->clear();
  }
  distance_map.amazons = 0;
  const auto add = [&](Square at) { distance_map.amazon[distance_map.amazons++] = at; };
  position.for_each_amazon(position.to_move(), add);
  distance_map.movers = distance_map.amazons;
  position.for_each_amazon(opponent(position.to_move()), add);
  kernels.compute_distance_map(Bitboards(position), distance_map);
  GraphBuilder(*this).build(kernels);
}

}  // namespace otrera
