// A game that is played one square at a time: the amazon, where she lands, and then her arrow.
#pragma once

#include <algorithm>
#include <amazons/legality.hpp>
#include <amazons/position.hpp>
#include <optional>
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
  // The number of actions of the move in hand that have been played.
  int stage() const { return stage_; }
  std::vector<std::int64_t> actions_in_hand() const {
    std::vector<std::int64_t> actions{action_of(position_, from_), action_of(position_, to_)};
    actions.resize(stage_);
    return actions;
  }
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
    const std::size_t squares = count_squares(position_);
    const auto at = [&](Plane plane, Square square) -> std::uint8_t& {
      return planes[plane * squares + action_of(position_, square)];
    };
    // A store of a byte could change any member, so these loops run on local arrays alone.
    std::array<std::uint8_t, kMaxBoardSize * kMaxBoardSize> cells;
    for (int y = position_.height() - 1, next = 0; y >= 0; --y) {
      for (int x = 0; x < position_.width(); ++x)
        cells[next++] = static_cast<std::uint8_t>(position_.at({x, y}));
    }
    std::uint8_t* const first = planes.data();
    const auto write = [&](Plane plane, Cell cell) {
      const auto wanted = static_cast<std::uint8_t>(cell);
      std::uint8_t* const out = first + plane * squares;
      for (std::size_t i = 0; i < squares; ++i) out[i] = cells[i] == wanted ? 1 : 0;
    };
    write(kMover, amazon_of(position_.to_move()));
    write(kOther, amazon_of(opponent(position_.to_move())));
    write(kArrows, Cell::arrow);
    write(kEmpty, Cell::empty);
    std::ranges::fill(planes.subspan(kChosen * squares), 0);
    if (stage_ == 1) at(kChosen, from_) = 1;
    if (stage_ == 2) {
      at(kMover, from_) = at(kEmpty, to_) = 0;
      at(kEmpty, from_) = at(kMover, to_) = at(kLanded, to_) = 1;
    }
  }

  void write_mask(std::span<bool> mask) const {
    std::ranges::fill(mask, false);
    for_each_action([&](Square square) { mask[action_of(position_, square)] = true; });
  }

  // visit(Square) for each legal action.
  template <class Visit>
  void for_each_action(Visit visit) const {
    if (stage_ == 0) {
      position_.for_each_amazon(position_.to_move(), [&](Square from) {
        if (can_move(from)) visit(from);
      });
    }
    if (stage_ == 1) position_.for_each_step(from_, visit);
    if (stage_ == 2) position_.for_each_arrow(from_, to_, visit);
  }

  // visit(Square) for the next action of each move that ends the game.
  template <class Visit>
  void for_each_winning_action(Visit visit) const {
    const auto exits = last_exits();
    if (!exits) return;
    Position after = position_;
    position_.for_each_move([&](Move move) {
      const auto is_blocked = [&](Square exit) { return exit == move.to || exit == move.arrow; };
      if ((stage_ > 0 && move.from != from_) || (stage_ > 1 && move.to != to_) ||
          !std::ranges::all_of(*exits, is_blocked))
        return;
      after.play(move);
      if (!after.has_move()) visit(std::array{move.from, move.to, move.arrow}[stage_]);
      after.undo(move);
    });
  }

 private:
  // The empty squares beside the other side's amazons, if they are so few that a move could block
  // them all.
  std::optional<std::vector<Square>> last_exits() const {
    std::array<Square, 3> exits;
    auto* end = exits.begin();
    position_.for_each_amazon(opponent(position_.to_move()), [&](Square amazon) {
      for (int i = 0; i < 9 && end != exits.end(); ++i) {
        const Square beside(amazon.x + i % 3 - 1, amazon.y + i / 3 - 1);
        if (is_empty(beside) && std::find(exits.begin(), end, beside) == end) *end++ = beside;
      }
    });
    if (end == exits.end()) return std::nullopt;
    return std::vector(exits.begin(), end);
  }

  bool is_empty(Square square) const {
    return position_.contains(square) && position_.at(square) == Cell::empty;
  }

  bool can_move(Square from) const {
    for (int i = 0; i < 9; ++i) {
      if (is_empty({from.x + i % 3 - 1, from.y + i / 3 - 1})) return true;
    }
    return false;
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
  int stage_ = 0;
  Square from_;
  Square to_;
};

}  // namespace amazons::python
