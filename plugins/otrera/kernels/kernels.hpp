// The inner loops. Each is written once, and compiled for every kind of vector unit; the best that
// this CPU has is chosen at run time.
#pragma once

#include <amazons/position.hpp>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace otrera {

using amazons::Move;
using amazons::Position;
using amazons::Side;
using amazons::Square;

// The nets support boards up to this size, with up to this many amazons a side.
inline constexpr int kNetBoardSize = 10;
inline constexpr int kNetAmazons = 16;
inline constexpr int kNetSquares = kNetBoardSize * kNetBoardSize;

// A step that has no arrow yet has kNoSquare as its arrow. kNoMove leaves the position as it is.
inline constexpr Square kNoSquare{0, 255};
inline constexpr Move kNoMove{kNoSquare, kNoSquare, kNoSquare};

// A word for each rank, with a bit for each column.
struct Bitboards {
  using Ranks = std::array<std::uint64_t, amazons::kMaxBoardSize>;

  explicit Bitboards(const Position& position);

  int width;
  int height;
  Ranks mover{};
  Ranks other{};
  Ranks open{};
};

// Sibling moves are evaluated together, one in each lane of a vector.
inline constexpr std::size_t kBatch = 16;
inline constexpr std::size_t kMoveCounts = 46;
inline constexpr std::size_t kPolicyUnits = 16;

using PolicyUnits = std::array<float, kPolicyUnits>;

struct alignas(64) MoveCounts : std::array<std::array<std::uint16_t, kBatch>, kMoveCounts> {};

// One hidden layer on the counts, and a linear skip connection from the counts to the score.
struct PolicyLayer {
  std::array<PolicyUnits, kMoveCounts> hidden;
  PolicyUnits output;
  std::array<float, kMoveCounts> skip;
};

// How far ahead the side that has just moved is.
struct Leads {
  int by_queen;  // In squares reached first.
  int by_king;
  int in_mobility;  // An amazon loses up to three points for having few open neighbours.
};

// A distance from an amazon to a square packs two counts: queen moves in the high bits, and king
// steps in the low bits. Each is one less than the number of moves. So the smaller of two distances
// is the nearer by queen moves, and then by king steps.
inline constexpr int kQueenLevels = 4;
inline constexpr int kUnreachable = kQueenLevels + 1;
inline constexpr int kKingBits = 3;
inline constexpr int kKingLevels = (1 << kKingBits) - 1;
inline constexpr int kFarthest = kUnreachable << kKingBits | kKingLevels;
constexpr int queen_part(int distance) { return distance >> kKingBits; }
constexpr int king_part(int distance) { return distance & kKingLevels; }

// One number for each reachable square: an empty one that some amazon can reach.
struct alignas(32) PerSquare : std::array<std::int16_t, kNetSquares + 12> {};

// For each square, how near the amazons of one side are.
struct SideDistances {
  PerSquare amazon;   // The index of the nearest amazon.
  PerSquare nearest;  // Its distance.
  PerSquare second;   // The distance of the second nearest.
  PerSquare king;     // The fewest king steps, which may be another amazon's.
};

// The distance from every amazon to every reachable square.
struct DistanceMap {
  std::size_t movers = 0;  // The mover's amazons come first.
  std::size_t amazons = 0;
  std::array<Square, std::size_t{2} * kNetAmazons> amazon;
  std::size_t squares = 0;
  std::array<Square, kNetSquares> square;  // The reachable squares, rank by rank.
  std::array<PerSquare, std::size_t{2} * kNetAmazons> distances;
  std::array<SideDistances, 2> sides;
};

// An amazon's claim to a square is a feature, numbered below kClaims. It encodes the amazon's
// distance, and how that compares with its friends' and with the enemy's.
inline constexpr int kClaims = 4 * 5 * 4 * 4 * 3;

// Where one amazon's lists are written. Each pointer is advanced past what is written, and needs
// space for kBatch more items.
struct ClaimLists {
  std::uint16_t* claims;    // Omits the far squares that a friend is nearer to.
  std::uint16_t* adjacent;  // This list and the next two hold indices of squares.
  std::uint16_t* in_reach;
  std::uint16_t* controlled;  // The squares that no friend is nearer to.
};

// The value net's unit of data: the activations of one square or amazon, or one row of a matrix.
inline constexpr std::size_t kWidth = 32;
struct alignas(64) Row : std::array<float, kWidth> {};

// For each row of a result, the rows of a source that it draws on.
struct RowLists {
  const std::uint16_t* items;
  const std::uint16_t* ends;
  std::size_t count;
};

// Element (row, k) is at first[row * row_step + k * k_step], so that it can be read transposed.
struct Factors {
  const float* first;
  std::size_t row_step;
  std::size_t k_step;
};

struct Kernels {
  std::string name;

  // Computes the policy's inputs after each of up to kBatch moves, on a board that the nets
  // support.
  void (*count_after_moves)(const Bitboards&, std::span<const Move>, MoveCounts&);
  void (*score_counts)(const MoveCounts&, const PolicyLayer&, const PolicyUnits& bias,
                       float* scores);

  // Works on a board of any size.
  void (*leads_after_moves)(const Bitboards&, std::span<const Move>, Leads*);

  // Given the map's amazons, fills in the rest of it.
  void (*compute_distance_map)(const Bitboards&, DistanceMap&);
  void (*list_claims)(const DistanceMap&, std::size_t amazon, ClaimLists&);

  // result[i] = scale * the sum of the source's rows in list i. With `add`, on top of what it was.
  void (*gather)(Row* result, const Row* source, RowLists, float scale, bool add);
  // The reverse, for training: source[each in list i] += scale * result[i].
  void (*scatter)(const Row* result, Row* source, RowLists, float scale);
  // result[i] = the sum over k of factors(i, k) * matrix[k].
  void (*multiply)(std::span<Row> result, Factors, std::span<const Row> matrix, bool add);
  // Zeroes each of the values whose gate is not positive.
  void (*relu)(std::span<Row> values, const Row* gates);
};

// The builds of the kernels that this CPU can run: the fastest first, and the scalar build last.
const std::vector<Kernels>& all_kernels();

}  // namespace otrera
