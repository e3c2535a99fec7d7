#include "evaluation/graph.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace otrera {

namespace {

// A family of features, with one for each combination of its digits. A digit that is too large
// counts as the largest.
template <int... kBases>
struct Family {
  int first;

  constexpr int end() const { return first + (kBases * ...); }
  constexpr int operator()(decltype(kBases)... digits) const {
    int index = 0;
    ((index = index * kBases + std::min(digits, kBases - 1)), ...);
    return first + index;
  }
};

constexpr int kShapes = 51;  // Of eight neighbours, when turned and mirrored ones count as one.
constexpr int kQueenParts = kUnreachable + 1;
constexpr int kKingParts = kKingLevels + 1;
constexpr int kLargestLead = 20;

constexpr Family<kQueenParts, kQueenParts, 9> kQueenRace{kClaims};
constexpr Family<kKingParts, kKingParts, 3> kKingRace{kQueenRace.end()};
constexpr Family<kShapes, 5> kSquareShape{kKingRace.end()};
constexpr Family<kQueenParts, kQueenParts> kSupport{kSquareShape.end()};
constexpr Family<kShapes, 2> kAmazonShape{kSupport.end()};
constexpr Family<2, 2, 6, 6> kRelation{kAmazonShape.end()};
constexpr Family<2> kSide{kRelation.end()};
constexpr Family<2 * kLargestLead + 1> kLead{kSide.end()};
constexpr Family<80> kContested{kLead.end()};
constexpr Family<16> kTied{kContested.end()};
constexpr Family<46> kRoom{kTied.end()};
constexpr int kConstant = kRoom.end();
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

class Describer {
 public:
  explicit Describer(Graph& graph) : graph_(graph), survey_(graph.survey) {
    square_at_.fill(kNoSquare);
    for (std::size_t i = 0; i < survey_.squares; ++i) {
      square_at_[cell_of(survey_.square[i])] = static_cast<std::int16_t>(i);
    }
  }

  void describe(const Kernels& kernels) {
    for (std::size_t i = 0; i < survey_.squares; ++i) describe_square(i);
    for (std::size_t i = 0; i < survey_.amazons; ++i) {
      describe_amazon(i);
      describe_claims(kernels, i);
    }
    graph_.territory_lead = lead_;
    graph_.contested = contested_;
    graph_.all_squares.add_range(0, survey_.squares);
    graph_.mover_amazons.add_range(0, survey_.movers);
    graph_.other_amazons.add_range(survey_.movers, survey_.amazons);
    graph_.board_features.add_list(kLead(std::max(lead_ + kLargestLead, 0)), kContested(contested_),
                                   kTied(tied_), kRoom(static_cast<int>(survey_.squares / 2)));
    graph_.constant_feature.add_list(kConstant);
  }

 private:
  static constexpr std::int16_t kNoSquare = -1;

  static int cell_of(Square square) { return (square.y + 1) * kStride + square.x + 1; }

  // Lists the living squares around one, and returns a bit for each, the corners being the even
  // bits. Nothing here branches, since no branch could be predicted.
  unsigned look_around(Square square, std::uint16_t*& neighbours) const {
    unsigned ring = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kRing.size(); ++i) {
      const std::int16_t neighbour = square_at_[cell_of(square) + kRing[i]];
      const unsigned living = neighbour != kNoSquare ? 1 : 0;
      *neighbours = neighbour;
      neighbours += living;
      ring |= living << i;
    }
    return ring;
  }

  void describe_square(std::size_t i) {
    const auto& [mine, theirs] = survey_.sides;
    const int my_moves = queen_part(mine.nearest[i]);
    const int their_moves = queen_part(theirs.nearest[i]);
    const int i_reach = my_moves != kUnreachable ? 1 : 0;
    const int they_reach = their_moves != kUnreachable ? 1 : 0;
    const int race = (my_moves >= their_moves ? 1 : 0) + (my_moves > their_moves ? 1 : 0);
    lead_ += 1 - race;
    contested_ += i_reach & they_reach;
    tied_ += race & 1;

    std::uint16_t* neighbours = graph_.neighbours.next();
    const unsigned ring = look_around(survey_.square[i], neighbours);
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

  int side_of(std::size_t amazon) const { return amazon < survey_.movers ? 0 : 1; }

  void describe_amazon(std::size_t amazon) {
    const Square at = survey_.amazon[amazon];
    const int side = side_of(amazon);
    std::array<std::uint16_t, kRing.size()> unused{};
    std::uint16_t* neighbours = unused.data();
    std::uint16_t* features = graph_.amazon_features.next();
    *features++ = kAmazonShape(kShapeOf[look_around(at, neighbours)], side);
    for (std::size_t other = 0; other < survey_.amazons; ++other) {
      const int across = std::abs(at.x - survey_.amazon[other].x);
      const int up = std::abs(at.y - survey_.amazon[other].y);
      *features++ = kRelation(side, side_of(other), std::min(across, up), std::max(across, up));
    }
    graph_.amazon_features.end_list(features);
    graph_.side_feature.add_list(kSide(side));
  }

  void describe_claims(const Kernels& kernels, std::size_t amazon) {
    ClaimLists lists{graph_.claim_features.next(), graph_.squares_beside.next(),
                     graph_.squares_in_reach.next(), graph_.squares_in_charge.next()};
    kernels.list_claims(survey_, amazon, lists);
    graph_.claim_features.end_list(lists.claims);
    graph_.squares_beside.end_list(lists.beside);
    graph_.squares_in_reach.end_list(lists.in_reach);
    graph_.squares_in_charge.end_list(lists.in_charge);
  }

  Graph& graph_;
  const Survey& survey_;
  std::array<std::int16_t, std::size_t{kStride} * kStride> square_at_;
  int lead_ = 0;
  int contested_ = 0;
  int tied_ = 0;
};

}  // namespace

void Graph::describe(const Kernels& kernels, const Position& position) {
  for (Lists* lists :
       {&square_features, &nearest_amazons, &neighbours, &itself, &amazon_features, &claim_features,
        &side_feature, &squares_beside, &squares_in_reach, &squares_in_charge, &all_squares,
        &mover_amazons, &other_amazons, &board_features, &constant_feature}) {
    lists->clear();
  }
  survey.amazons = 0;
  const auto add = [&](Square at) { survey.amazon[survey.amazons++] = at; };
  position.for_each_amazon(position.to_move(), add);
  survey.movers = survey.amazons;
  position.for_each_amazon(opponent(position.to_move()), add);
  kernels.survey_board(Bitboards(position), survey);
  Describer(*this).describe(kernels);
}

}  // namespace otrera
