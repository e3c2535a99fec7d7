// Who can take a side. The page picks by number, and so never names a command or a path.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "bots/resolve/catalog.hpp"
#include "players/start_player.hpp"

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
  using Builder = std::function<BuiltBot()>;

  // A person has no builder.
  MenuItem(std::size_t id, Description description, Builder build)
      : id_(id), description_(std::move(description)), build_(std::move(build)) {}

  std::size_t id() const { return id_; }
  const Description& description() const { return description_; }
  bool is_person() const { return !build_; }

  // Finds and builds it the first time that this works, which can take minutes. Any thread may
  // call it. Throws InputError.
  const BuiltBot& built() const;

 private:
  std::size_t id_;
  Description description_;
  Builder build_;
  mutable std::mutex building_;
  mutable std::optional<BuiltBot> built_;
};

// The stops of the page's slider.
inline constexpr int kLowestRatingOnBoard = 200;
inline constexpr int kHighestRatingOnBoard = 2800;
inline constexpr int kRatingStepOnBoard = 50;

class PlayerMenu {
 public:
  // A person, the levels, and all that the catalog lists. Runs nothing.
  explicit PlayerMenu(Catalog catalog);

  // For bots that are in no menu, but can be seated by their names. It gives null for any other.
  using Lookup = std::function<MenuItem::Builder(const std::string& name)>;
  void look_up_others_with(Lookup lookup) { lookup_ = std::move(lookup); }

  // `human`, or a player as on the command line. Throws InputError.
  const MenuItem& add(const std::string& text);

  const Catalog& catalog() const { return catalog_; }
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
  const MenuItem& append(MenuItem::Description description, MenuItem::Builder build);

  Catalog catalog_;
  MenuItem multipv_engine_;
  std::deque<MenuItem> items_;
  std::deque<MenuItem> rated_;
  const MenuItem* prover_;
  std::map<std::string, const MenuItem*> by_text_;
  Lookup lookup_;
  mutable std::mutex looking_up_;
  mutable std::map<std::string, MenuItem> others_;
};

}  // namespace amazons::host
