// Many games from one start, which take their actions together and without the GIL.
#pragma once

#include <mutex>

#include "arrays.hpp"

namespace amazons::python {

class Games {
 public:
  Games(std::size_t count, const Position& start) : start_(start), games_(count, start_) {}

  py::tuple reset() {
    Observations observations(games_.size(), start_.position());
    alone([&] {
      std::ranges::fill(games_, start_);
      for (std::size_t i = 0; i < games_.size(); ++i) observations.write(i, games_[i]);
    });
    return observations.arrays();
  }

  // Returns the observations, the games that ended and began again, and their last observations. If
  // any action is illegal, no game changes.
  py::tuple step(const Actions& given) {
    if (std::cmp_not_equal(given.size(), games_.size()))
      throw std::invalid_argument("there must be an action for each game");
    // Another thread could change the caller's array between the check and the play.
    const std::vector actions(given.data(), given.data() + given.size());
    Observations observations(games_.size(), start_.position());
    std::vector<std::size_t> ended;
    std::vector<ActionGame> last;
    alone([&] {
      check(actions);
      for (std::size_t i = 0; i < games_.size(); ++i) {
        games_[i].play(actions[i]);
        if (games_[i].is_over()) {
          ended.push_back(i);
          last.push_back(std::exchange(games_[i], start_));
        }
        observations.write(i, games_[i]);
      }
    });
    Observations finals(last.size(), start_.position());
    for (std::size_t i = 0; i < last.size(); ++i) finals.write(i, last[i]);
    return py::make_tuple(observations.arrays(), ended, finals.arrays());
  }

  Position position(std::size_t game) {
    Position copy = start_.position();
    alone([&] { copy = games_.at(game).position(); });
    return copy;
  }

 private:
  template <class Work>
  void alone(Work work) {
    const py::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    work();
  }

  void check(const std::vector<std::int64_t>& actions) const {
    for (std::size_t i = 0; i < games_.size(); ++i) {
      try {
        games_[i].check(actions[i]);
      } catch (const std::invalid_argument& error) {
        throw std::invalid_argument("in game " + std::to_string(i) + ", " + error.what() +
                                    ". Choose one that info['action_mask'] allows.");
      }
    }
  }

  ActionGame start_;
  std::vector<ActionGame> games_;
  std::mutex mutex_;
};

}  // namespace amazons::python
