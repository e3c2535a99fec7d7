// Weaker play. The low levels do not look ahead, and choose among moves that look natural, so their
// mistakes are oversights rather than nonsense.
#pragma once

#include <array>
#include <limits>

namespace otrera {

struct Level {
  float sharpness;  // Of a choice by the policy alone: 0 is any move, and 1 the policy's own odds.
  int most_walks;   // If not 0, it searches instead.
  bool proves = false;
};

inline constexpr std::array<Level, 10> kLevels{{
    {0.15F, 0},
    {0.35F, 0},
    {0.6F, 0},
    {1, 0},
    {2, 0},
    {0, 10},
    {0, 50},
    {0, 300},
    {0, 3000, true},
    {0, std::numeric_limits<int>::max(), true},
}};

}  // namespace otrera
