// The nets' features. Each is the index of one row in a learned table, and stays the same
// when the board is turned or mirrored.
#pragma once

#include <algorithm>

#include "kernels/graph.hpp"

namespace otrera {

// A range of features, with one for each combination of its digits. A digit that is too large
// counts as the largest.
template <int... kBases>
struct FeatureGroup {
  int first;

  constexpr int end() const { return first + (kBases * ...); }
  constexpr bool has(int feature) const { return first <= feature && feature < end(); }
  constexpr std::int16_t operator()(decltype(kBases)... digits) const {
    int index = 0;
    ((index = index * kBases + std::min(digits, kBases - 1)), ...);
    return static_cast<std::int16_t>(first + index);
  }
};

// The patterns of eight neighbours, up to rotation and reflection. In a shape each is open or not,
// and in a siege an open one may also be within the enemy's reach.
inline constexpr int kShapes = 51;
inline constexpr int kSieges = 954;

inline constexpr int kQueenParts = kUnreachable + 1;
inline constexpr int kKingParts = kKingLevels + 1;
inline constexpr int kLargestLead = 20;
inline constexpr int kLeads = 2 * kLargestLead + 1;
inline constexpr int kEdgeDistances = 5;
// How two squares lie to each other: the smaller and the larger of their distances in files and
// ranks.
inline constexpr int kOffsets = 6 * 6;

// An amazon's distance to a square, and how that compares with its friends' and with the enemy's.
using ClaimGroup = FeatureGroup<4, 5, 4, 4, 3>;

inline constexpr ClaimGroup kClaim{0};
inline constexpr FeatureGroup<kQueenParts, kQueenParts, 9> kQueenRace{kClaim.end()};
inline constexpr FeatureGroup<kKingParts, kKingParts, 3> kKingRace{kQueenRace.end()};
inline constexpr FeatureGroup<kShapes, 5> kSquareShape{kKingRace.end()};
inline constexpr FeatureGroup<kQueenParts, kQueenParts> kSupport{kSquareShape.end()};
inline constexpr FeatureGroup<kShapes, 2> kAmazonShape{kSupport.end()};
inline constexpr FeatureGroup<2, 2, 6, 6> kRelation{kAmazonShape.end()};
inline constexpr FeatureGroup<kLeads> kLead{kRelation.end()};
inline constexpr FeatureGroup<80> kContested{kLead.end()};
inline constexpr FeatureGroup<16> kTied{kContested.end()};
inline constexpr FeatureGroup<46> kSquareCount{kTied.end()};

// Weights of version 1 have no rows from here on.
inline constexpr ClaimGroup kEnemyClaim{kSquareCount.end()};
inline constexpr FeatureGroup<4, 4, 6, 6, 3> kBothRaces{kEnemyClaim.end()};
inline constexpr FeatureGroup<kPhases, kEdgeDistances, kEdgeDistances, 3> kSquarePlace{
    kBothRaces.end()};
inline constexpr FeatureGroup<kSieges, 2> kSiege{kSquarePlace.end()};
inline constexpr FeatureGroup<kPhases, kEdgeDistances, kEdgeDistances, 2> kAmazonPlace{
    kSiege.end()};
inline constexpr FeatureGroup<2, 32> kReach{kAmazonPlace.end()};
inline constexpr FeatureGroup<2, 40> kControl{kReach.end()};
inline constexpr FeatureGroup<kLeads> kKingLead{kControl.end()};
inline constexpr FeatureGroup<kLeads> kSafeLead{kKingLead.end()};
inline constexpr int kFeatures = kSafeLead.end();

// An amazon sums many rows, so they are scaled down.
inline constexpr float kClaimScale = 0.25F;
inline constexpr float kAmazonFeatureScale = 0.5F;

constexpr float scale_of(int feature) {
  if (kClaim.has(feature) || kEnemyClaim.has(feature)) return kClaimScale;
  const bool is_of_amazon = kAmazonShape.has(feature) || kRelation.has(feature) ||
                            (kSiege.first <= feature && feature < kControl.end());
  return is_of_amazon ? kAmazonFeatureScale : 1;
}

struct Patterns {
  struct Window {
    std::uint8_t shape;
    std::uint8_t neighbours;
  };
  std::array<Window, 512> windows;        // By three bits from each of three ranks.
  std::array<std::int16_t, 6561> sieges;  // By a ternary digit for each place of kRing.
  // One of kOffsets, by the difference of two cells, from the most negative.
  static constexpr int kFarthestCell = kCellStride * kNetBoardSize;
  std::array<std::uint8_t, 2 * kFarthestCell> offsets;

  int offset(Square a, Square b) const { return offsets[kFarthestCell + cell_of(a) - cell_of(b)]; }
};

const Patterns& patterns();

}  // namespace otrera
