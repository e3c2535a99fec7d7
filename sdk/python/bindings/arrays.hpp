// What a net is shown of games, as numpy arrays.
#pragma once

#include <pybind11/numpy.h>

#include "action_game.hpp"

namespace amazons::python {

namespace py = pybind11;

using Actions = py::array_t<std::int64_t, py::array::c_style>;

// Only its rows may be written without the GIL.
class Observations {
 public:
  Observations(std::size_t rows, const Position& board)
      : squares_(count_squares(board)),
        planes_(std::vector<std::size_t>{rows, kPlanes, static_cast<std::size_t>(board.height()),
                                         static_cast<std::size_t>(board.width())}),
        masks_(std::vector{rows, squares_}),
        turns_(static_cast<py::ssize_t>(rows)) {}

  void write(std::size_t row, const ActionGame& game) {
    game.write_mask(write_but_mask(row, game));
  }

  // Returns the room for the mask.
  std::span<bool> write_but_mask(std::size_t row, const ActionGame& game) {
    game.write_planes({planes_data_ + row * kPlanes * squares_, kPlanes * squares_});
    turns_data_[row] = static_cast<std::int8_t>(game.position().to_move());
    return {masks_data_ + row * squares_, squares_};
  }

  py::tuple arrays() const { return py::make_tuple(planes_, masks_, turns_); }

 private:
  std::size_t squares_;
  py::array_t<std::uint8_t> planes_;
  py::array_t<bool> masks_;
  py::array_t<std::int8_t> turns_;
  std::uint8_t* planes_data_ = planes_.mutable_data();
  bool* masks_data_ = masks_.mutable_data();
  std::int8_t* turns_data_ = turns_.mutable_data();
};

inline void check_and_play(ActionGame& game, std::int64_t action) {
  game.check(action);
  game.play(action);
}

inline ActionGame game_after(const Position& start, const std::vector<std::int64_t>& actions) {
  ActionGame game(start);
  for (const std::int64_t action : actions) check_and_play(game, action);
  return game;
}

// A row before each action.
inline py::tuple observe_along(const Position& start, const std::vector<std::int64_t>& actions) {
  Observations observations(actions.size(), start);
  ActionGame game(start);
  for (std::size_t i = 0; i < actions.size(); ++i) {
    observations.write(i, game);
    check_and_play(game, actions[i]);
  }
  return observations.arrays();
}

inline py::array_t<std::uint8_t> planes_after(const Position& start,
                                              const std::vector<std::int64_t>& actions) {
  py::array_t<std::uint8_t> planes({int{kPlanes}, start.height(), start.width()});
  const std::size_t size = planes.size();
  game_after(start, actions).write_planes({planes.mutable_data(), size});
  return planes;
}

inline py::array_t<bool> mask_after(const Position& start,
                                    const std::vector<std::int64_t>& actions) {
  const std::size_t squares = count_squares(start);
  py::array_t<bool> mask(count_squares(start));
  game_after(start, actions).write_mask({mask.mutable_data(), squares});
  return mask;
}

}  // namespace amazons::python
