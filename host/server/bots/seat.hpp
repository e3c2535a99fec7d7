// Who plays a side, with the process if that is a bot.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "server/bots/player_menu.hpp"

namespace amazons::host {

class Seat {
 public:
  // Gives the seat to a person, or to a fresh process of a bot. Does not wait for the last one.
  void fill(const MenuItem& item, const Position& start, const std::function<void()>& on_news);
  // Without a process.
  void reserve(const MenuItem& item) { item_ = &item; }
  void vacate();

  const MenuItem& item() const { return *item_; }

  // Null for a person, and while vacant.
  SeatedBot* bot() const { return bot_.get(); }
  SeatedBot::Status status() const { return bot_ ? bot_->status() : SeatedBot::Status{}; }

 private:
  const MenuItem* item_ = nullptr;
  std::unique_ptr<SeatedBot> bot_;
  std::vector<std::unique_ptr<SeatedBot>> leaving_;
};

}  // namespace amazons::host
