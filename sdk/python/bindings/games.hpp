// Many games on boards of one size, which take their actions together and without the GIL.
#pragma once

#include <amazons/fen.hpp>
#include <mutex>

#include "arrays.hpp"

namespace amazons::python {

// When a game that has ended begins again. The names are Gymnasium's.
enum class Autoreset : std::uint8_t { next_step, same_step, disabled };

class Games {
 public:
  Games(std::size_t count, const Position& start, int autoreset)
      : start_(start), autoreset_(static_cast<Autoreset>(autoreset)), games_(count, start_) {}

  Games(const Games& other)
      : start_(other.start_), autoreset_(other.autoreset_), games_(other.snapshot()) {}

  // For pickle.
  using Saved = std::tuple<std::string, int, std::vector<std::string>,
                           std::vector<std::vector<std::int64_t>>>;

  explicit Games(const Saved& saved) : Games(0, parse_fen(std::get<0>(saved)), std::get<1>(saved)) {
    const auto& [start, autoreset, fens, actions] = saved;
    for (std::size_t i = 0; i < fens.size(); ++i)
      games_.push_back(game_after(of_this_size(parse_fen(fens[i])), actions.at(i)));
  }

  Saved save() const {
    Saved saved{to_fen(start_.position()), static_cast<int>(autoreset_), {}, {}};
    for (const ActionGame& game : snapshot()) {
      std::get<2>(saved).push_back(to_fen(game.position()));
      std::get<3>(saved).push_back(game.actions_in_hand());
    }
    return saved;
  }

  // The chosen games begin again: from the start, or each from the next of `positions`.
  py::tuple reset(const std::vector<std::size_t>& chosen, const std::vector<Position>& positions) {
    Observations observations(games_.size(), start_.position());
    alone([&] {
      for (std::size_t i = 0; i < chosen.size(); ++i)
        games_.at(chosen[i]) =
            positions.empty() ? start_ : ActionGame(of_this_size(positions.at(i)));
      for (std::size_t i = 0; i < games_.size(); ++i) observations.write(i, games_[i]);
    });
    return observations.arrays();
  }

  // Returns the observations, the games that ended, and the last observations of those that began
  // again at once. If any action is illegal, no game changes.
  py::tuple step(const Actions& given) {
    if (std::cmp_not_equal(given.size(), games_.size()))
      throw std::invalid_argument("there must be an action for each game");
    // Another thread could change the caller's array between the check and the play.
    const std::vector actions(given.data(), given.data() + given.size());
    Observations observations(games_.size(), start_.position());
    std::vector<std::size_t> ended;
    std::vector<ActionGame> last;
    alone([&] {
      for (std::size_t i = 0; i < games_.size(); ++i) check(i, actions[i]);
      for (std::size_t i = 0; i < games_.size(); ++i) {
        if (has_ended(i)) {
          games_[i] = start_;
        } else if (games_[i].play(actions[i]); games_[i].is_over()) {
          ended.push_back(i);
          if (autoreset_ == Autoreset::same_step) last.push_back(std::exchange(games_[i], start_));
        }
        observations.write(i, games_[i]);
      }
    });
    Observations finals(last.size(), start_.position());
    for (std::size_t i = 0; i < last.size(); ++i) finals.write(i, last[i]);
    return py::make_tuple(observations.arrays(), ended, finals.arrays());
  }

  // Of `count` games from the first.
  std::vector<Position> positions(std::size_t first, std::size_t count) const {
    std::vector<Position> copies;
    alone([&] {
      for (std::size_t i = 0; i < count; ++i) copies.push_back(games_.at(first + i).position());
    });
    return copies;
  }

 private:
  template <class Work>
  void alone(Work work) const {
    const py::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    work();
  }

  std::vector<ActionGame> snapshot() const {
    std::vector<ActionGame> copies;
    alone([&] { copies = games_; });
    return copies;
  }

  Position of_this_size(Position position) const {
    const Position& start = start_.position();
    if (position.width() != start.width() || position.height() != start.height())
      throw std::invalid_argument("all games must be on boards of one size");
    return position;
  }

  bool has_ended(std::size_t game) const {
    return autoreset_ != Autoreset::same_step && games_[game].is_over();
  }

  void check(std::size_t game, std::int64_t action) const {
    if (has_ended(game)) {
      if (autoreset_ == Autoreset::next_step) return;
      throw std::invalid_argument("game " + std::to_string(game) +
                                  " is over. Call reset(options={'reset_mask': terminated}).");
    }
    try {
      games_[game].check(action);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument("in game " + std::to_string(game) + ", " + error.what() +
                                  ". Choose one that info['action_mask'] allows.");
    }
  }

  ActionGame start_;
  Autoreset autoreset_;
  std::vector<ActionGame> games_;
  mutable std::mutex mutex_;
};

}  // namespace amazons::python
