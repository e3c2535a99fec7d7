#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

namespace otrera {

// Turns log odds into chances that sum to 1, in place. `field` picks the number out of an item.
template <class Items, class Field = std::identity>
void softmax(Items& items, Field field = {}) {
  constexpr float kLowestExponent = -30;  // No chance is zero, so each has a logarithm.
  const float best = std::invoke(field, *std::ranges::max_element(items, {}, field));
  float total = 0;
  for (auto& item : items) {
    float& number = std::invoke(field, item);
    total += number = std::exp(std::max(number - best, kLowestExponent));
  }
  for (auto& item : items) std::invoke(field, item) /= total;
}

}  // namespace otrera
