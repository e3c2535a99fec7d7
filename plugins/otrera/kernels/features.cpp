#include "kernels/features.hpp"

#include <cstdlib>
#include <vector>

namespace otrera {

namespace {

// Numbers the rings of eight digits, so that those that are alike but for a turn or a mirror share
// a number.
std::vector<std::int16_t> number_rings(int base) {
  int rings = 1;
  for (std::size_t i = 0; i < kRing.size(); ++i) rings *= base;
  std::vector<std::int16_t> numbers(rings);
  std::int16_t count = 0;
  for (int ring = 0; ring < rings; ++ring) {
    std::array<int, kRing.size()> digits{};
    for (int i = 0, rest = ring; i < 8; ++i, rest /= base) digits[i] = rest % base;
    int first = ring;
    for (int turn = 0; turn < 8; turn += 2) {
      for (const int way : {1, 7}) {
        int image = 0;
        for (int i = 7; i >= 0; --i) image = image * base + digits[(turn + way * i) % 8];
        first = std::min(first, image);
      }
    }
    numbers[ring] = first == ring ? count++ : numbers[first];
  }
  return numbers;
}

Patterns make_patterns() {
  constexpr std::array kPlaceInWindow{0, 1, 2, 5, 8, 7, 6, 3};
  Patterns made{};
  const std::vector<std::int16_t> shapes = number_rings(2);
  for (unsigned window = 0; window < made.windows.size(); ++window) {
    unsigned ring = 0;
    for (std::size_t i = 0; i < kRing.size(); ++i) ring |= (window >> kPlaceInWindow[i] & 1) << i;
    made.windows[window] = {static_cast<std::uint8_t>(shapes[ring]),
                            static_cast<std::uint8_t>(std::popcount(ring))};
  }
  std::ranges::copy(number_rings(3), made.sieges.begin());
  for (int y = 1 - kNetBoardSize; y < kNetBoardSize; ++y) {
    for (int x = 1 - kNetBoardSize; x < kNetBoardSize; ++x) {
      made.offsets[Patterns::kFarthestCell + y * kCellStride + x] =
          kRelation(0, 0, std::min(std::abs(x), std::abs(y)), std::max(std::abs(x), std::abs(y))) -
          kRelation.first;
    }
  }
  return made;
}

}  // namespace

const Patterns& patterns() {
  static const Patterns all = make_patterns();
  return all;
}

}  // namespace otrera
