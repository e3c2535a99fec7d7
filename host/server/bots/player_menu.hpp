// Who can take a side. The page picks by number, and so never names a command or a path.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "server/bots/seated_bot.hpp"

namespace amazons::host {

class MenuItem {
 public:
  struct Description {
    std::string name;   // In a saved game.
    std::string label;  // On the page.
    std::string group = {};
    std::optional<Milliseconds> movetime =
        std::nullopt;      // A level's time: asked, but not enforced.
    bool searches = true;  // False if it is known to have no search to show.
    int rating = 0;        // Otrera's Rating, if it plays by one.
  };

  // A person has no starter.
  MenuItem(std::size_t id, Description description, BotStarter starter)
      : id_(id), description_(std::move(description)), starter_(std::move(starter)) {}

  std::size_t id() const { return id_; }
  const Description& description() const { return description_; }
  bool is_person() const { return !starter_; }
  const BotStarter& starter() const { return starter_; }

 private:
  std::size_t id_;
  Description description_;
  BotStarter starter_;
};

// The stops of the page's slider.
inline constexpr int kLowestRatingOnBoard = 200;
inline constexpr int kHighestRatingOnBoard = 2800;
inline constexpr int kRatingStepOnBoard = 50;

class PlayerMenu {
 public:
  // A person, and Otrera at each of its strengths. Runs nothing.
  explicit PlayerMenu(
      const std::function<BotStarter(const std::vector<OptionValue>&)>& otrera_with);

  // For bots that are in no menu, but can be seated by their names. It gives null for any other.
  using Lookup = std::function<BotStarter(const std::string& name)>;
  void look_up_others_with(Lookup lookup) { lookup_ = std::move(lookup); }

  // It gets a number if its name is taken.
  const MenuItem& add_bot(const std::string& name, BotStarter starter);

  const std::deque<MenuItem>& all() const { return items_; }
  const MenuItem& person() const { return items_.front(); }
  // By its name in a saved game. Null if there is none.
  const MenuItem* find_bot(std::string_view name) const;
  const MenuItem& default_opponent() const;
  // Otrera at a stop of the slider. They all have the id of one item in the menu. Throws
  // InputError.
  const MenuItem& rated(std::int64_t rating) const;

  // Gives the hints, fills a person's territory and reviews games.
  const MenuItem& hint_engine() const;
  // Plays the winning side of a solved position.
  const MenuItem& prover() const { return *prover_; }
  // Gives the best few lines. It is not in the menus.
  const MenuItem& multipv_engine() const { return multipv_engine_; }

 private:
  const MenuItem& append(MenuItem::Description description, BotStarter starter);

  MenuItem multipv_engine_;
  std::deque<MenuItem> items_;
  std::deque<MenuItem> rated_;
  const MenuItem* prover_;
  Lookup lookup_;
  mutable std::mutex looking_up_;
  mutable std::map<std::string, MenuItem> others_;
};

}  // namespace amazons::host
