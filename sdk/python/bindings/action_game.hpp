// A game that is played one square at a time: the amazon, where she lands, and then her arrow.
#pragma once

#include <algorithm>
#include <amazons/legality.hpp>
#include <amazons/position.hpp>
#include <span>
#include <utility>

namespace amazons::python {

enum Plane : std::uint8_t { kMover, kOther, kArrows, kEmpty, kChosen, kLanded, kPlanes };

// Actions and arrays count the squares from the top left, as OpenSpiel does.
inline int action_of(const Position& position, Square square) {
  return (position.height() - 1 - square.y) * position.width() + square.x;
}

inline int count_squares(const Position& position) { return position.width() * position.height(); }

// Throws std::invalid_argument.
inline Square square_of(const Position& position, std::int64_t action) {
  if (action < 0 || action >= count_squares(position)) {
    throw std::invalid_argument("the squares run from 0 to " +
                                std::to_string(count_squares(position) - 1));
  }
  const int number = static_cast<int>(action);
  return {number % position.width(), position.height() - 1 - number / position.width()};
}

class ActionGame {
 public:
  explicit ActionGame(Position position) : position_(std::move(position)) {}

  // As it was before the move in hand.
  const Position& position() const { return position_; }
  bool is_over() const { return stage_ == 0 && !position_.has_move(); }

  // Throws std::invalid_argument with the cause.
  void check(std::int64_t action) const {
    try {
      check_square(square_of(position_, action));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument("action " + std::to_string(action) +
                                  " is illegal: " + error.what());
    }
  }

  // The action must have passed `check`.
  void play(std::int64_t action) {
    const Square square = square_of(position_, action);
    if (stage_ == 0) from_ = square;
    if (stage_ == 1) to_ = square;
    if (stage_ == 2) position_.play({from_, to_, square});
    stage_ = (stage_ + 1) % 3;
  }

  void write_planes(std::span<std::uint8_t> planes) const {
    const int squares = count_squares(position_);
    const auto at = [&](Plane plane, Square square) -> std::uint8_t& {
      return planes[plane * squares + action_of(position_, square)];
    };
    const bool is_white = position_.to_move() == Side::white;
    const std::array plane_of_cell{kEmpty, kArrows, is_white ? kMover : kOther,
                                   is_white ? kOther : kMover};
    std::ranges::fill(planes, 0);
    for (int y = 0, width = position_.width(), height = position_.height(); y < height; ++y) {
      for (int x = 0; x < width; ++x)
        at(plane_of_cell[static_cast<std::size_t>(position_.at({x, y}))], {x, y}) = 1;
    }
    if (stage_ == 1) at(kChosen, from_) = 1;
    if (stage_ == 2) {
      at(kMover, from_) = at(kEmpty, to_) = 0;
      at(kEmpty, from_) = at(kMover, to_) = at(kLanded, to_) = 1;
    }
  }

  void write_mask(std::span<bool> mask) const {
    std::ranges::fill(mask, false);
    const auto allow = [&](Square square) { mask[action_of(position_, square)] = true; };
    if (stage_ == 0) {
      position_.for_each_amazon(position_.to_move(), [&](Square from) {
        if (can_move(from)) allow(from);
      });
    }
    if (stage_ == 1) position_.for_each_step(from_, allow);
    if (stage_ == 2) position_.for_each_arrow(from_, to_, allow);
  }

 private:
  bool can_move(Square from) const {
    bool has_step = false;
    position_.for_each_step(from, [&](Square) { has_step = true; });
    return has_step;
  }

  void check_square(Square square) const {
    if (stage_ == 0) {
      if (position_.at(square) != amazon_of(position_.to_move())) {
        throw std::invalid_argument("there is no " + to_string(position_.to_move()) +
                                    " amazon on " + to_string(square));
      }
      if (!can_move(square))
        throw std::invalid_argument("the amazon on " + to_string(square) + " cannot move");
      return;
    }
    // After any legal step, the arrow can go back to where she stood.
    const Move move = stage_ == 1 ? Move{from_, square, from_} : Move{from_, to_, square};
    if (const auto cause = why_illegal(position_, move)) throw std::invalid_argument(*cause);
  }

  Position position_;
  int stage_ = 0;  // The actions of the move in hand that have been played.
  Square from_;
  Square to_;
};

}  // namespace amazons::python
