#include "core/explorer/explorer.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <array>
#include <utility>

#include "core/base/errors.hpp"

namespace amazons::host {
namespace {

constexpr int kResultBits = 2;  // 0 for none, or 1 and the winner.

std::uint64_t scrambled(std::uint64_t value) { return Random(value).next(); }

std::uint64_t code_of(Square square) { return std::uint64_t{square.x} << 8 | square.y; }

// A position's keys, one for each way to turn its board. The least is that of its standard image.
class Images {
 public:
  explicit Images(const Position& position)
      : width_(position.width()), height_(position.height()), mover_(position.to_move()) {
    keys_.fill(scrambled(code_of({width_, height_}) << 32));
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (const Cell cell = position.at({x, y}); cell != Cell::empty) toggle({x, y}, cell);
      }
    }
  }

  void play(Move move) {
    toggle(move.from, amazon_of(mover_));
    toggle(move.to, amazon_of(mover_));
    toggle(move.arrow, Cell::arrow);
    mover_ = opponent(mover_);
  }

  std::uint64_t key() const { return keys_[standard()] + static_cast<std::uint64_t>(mover_); }

  // In a symmetrical position, moves that mirror each other get the same code.
  std::uint64_t code(Move move) const {
    const std::uint64_t least = keys_[standard()];
    std::uint64_t best = UINT64_MAX;
    for (std::size_t way = 0; way < ways(); ++way) {
      if (keys_[way] != least) continue;
      best = std::min(best, code_of(turned(move.from, way)) << 32 |
                                code_of(turned(move.to, way)) << 16 |
                                code_of(turned(move.arrow, way)));
    }
    return best;
  }

  Move move(std::uint64_t code) const {
    const auto square = [&](int shift) {
      Square image(static_cast<int>(code >> (shift + 8) & 0xff),
                   static_cast<int>(code >> shift & 0xff));
      if (standard() >= kMirrors) std::swap(image.x, image.y);
      return turned(image, standard() % kMirrors);
    };
    return {square(32), square(16), square(0)};
  }

 private:
  static constexpr std::size_t kMirrors = 4;  // A square board can be transposed after each.

  std::size_t ways() const { return width_ == height_ ? 2 * kMirrors : kMirrors; }
  std::size_t standard() const {
    return std::min_element(keys_.data(), keys_.data() + ways()) - keys_.data();
  }

  Square turned(Square square, std::size_t way) const {
    const int x = (way & 1) != 0 ? width_ - 1 - square.x : square.x;
    const int y = (way & 2) != 0 ? height_ - 1 - square.y : square.y;
    return way >= kMirrors ? Square(y, x) : Square(x, y);
  }

  void toggle(Square square, Cell cell) {
    for (std::size_t way = 0; way < ways(); ++way) {
      keys_[way] ^= scrambled(code_of(turned(square, way)) << 8 | static_cast<std::uint64_t>(cell));
    }
  }

  int width_;
  int height_;
  Side mover_;
  std::array<std::uint64_t, 2 * kMirrors> keys_{};
};

// Many files give the moves of a finished game, but no result.
std::optional<Side> winner_by_result_or_moves(const GameRecord& record) {
  const Position& end = record.game().position();
  if (record.outcome) return record.outcome->winner;
  return end.has_move() ? std::nullopt : std::optional(opponent(end.to_move()));
}

}  // namespace

void Explorer::add(const GameRecord& record) {
  if ((moves_ += record.length()) > kMostMovesExplored) {
    throw InputError("the games have over {} moves, which is the explorer's limit. Load fewer.",
                     kMostMovesExplored);
  }
  const auto winner = winner_by_result_or_moves(record);
  const std::uint64_t result = winner ? 1 + static_cast<std::uint64_t>(*winner) : 0;
  Images images(record.game().start());
  for (const Move move : record.game().moves()) {
    const std::uint64_t key = images.key();
    shelves_[key % kShelves].push_back({key, images.code(move) << kResultBits | result});
    images.play(move);
  }
  ++games_;
}

void Explorer::finish() {
  for (std::vector<Sighting>& shelf : shelves_) {
    shelf.shrink_to_fit();
    std::ranges::sort(shelf);
  }
}

std::vector<ExploredMove> Explorer::moves_in(const Position& position) const {
  const Images images(position);
  std::vector<ExploredMove> moves;
  std::optional<std::uint64_t> last;
  for (const Sighting& seen : std::ranges::equal_range(shelves_[images.key() % kShelves],
                                                       images.key(), {}, &Sighting::position)) {
    const std::uint64_t code = seen.move_and_result >> kResultBits;
    if (std::exchange(last, code) != code) moves.push_back({images.move(code)});
    ++moves.back().games;
    if (const auto result = seen.move_and_result % (1 << kResultBits))
      ++moves.back().wins[static_cast<Side>(result - 1)];
  }
  std::ranges::stable_sort(moves, std::greater(), &ExploredMove::games);
  return moves;
}

}  // namespace amazons::host
