// What a net is shown of games, as numpy arrays.
#pragma once

#include <pybind11/numpy.h>

#include "action_game.hpp"

namespace amazons::python {

namespace py = pybind11;

using Actions = py::array_t<std::int64_t, py::array::c_style>;

// Only `write` may be called without the GIL.
class Observations {
 public:
  Observations(std::size_t rows, const Position& board)
      : squares_(count_squares(board)),
        planes_(std::vector<std::size_t>{rows, kPlanes, static_cast<std::size_t>(board.height()),
                                         static_cast<std::size_t>(board.width())}),
        masks_(std::vector{rows, squares_}),
        turns_(static_cast<py::ssize_t>(rows)) {}

  void write(std::size_t row, const ActionGame& game) {
    game.write_planes({planes_data_ + row * kPlanes * squares_, kPlanes * squares_});
    game.write_mask({masks_data_ + row * squares_, squares_});
    turns_data_[row] = static_cast<std::int8_t>(game.position().to_move());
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

// A row for the start, and one after each action.
inline py::tuple observe_along(const Position& start, const std::vector<std::int64_t>& actions) {
  Observations observations(actions.size() + 1, start);
  ActionGame game(start);
  observations.write(0, game);
  for (std::size_t i = 0; i < actions.size(); ++i) {
    game.check(actions[i]);
    game.play(actions[i]);
    observations.write(i + 1, game);
  }
  return observations.arrays();
}

}  // namespace amazons::python
