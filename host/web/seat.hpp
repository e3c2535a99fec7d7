// Who plays a side, and with how much time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "web/thinker.hpp"

namespace amazons::host {

class Seat {
 public:
  // Gives the seat to a person, or to a fresh process of a bot. Does not wait for the last one.
  void fill(const Candidate& candidate, const Position& start,
            const std::function<void()>& on_news);
  void vacate();

  const Candidate& candidate() const { return *candidate_; }

  // Null for a person, and while vacant.
  Thinker* bot() const { return bot_.get(); }
  Thinker::Status status() const { return bot_ ? bot_->status() : Thinker::Status{}; }

  // What the referee enforces. The game's clock, if it has one, replaces a bot's own time.
  Allowance allowance(const std::optional<GameClock>& control) const;

  // The time to ask of a bot for each move; nothing if it goes by the clock or by nodes.
  std::optional<Milliseconds> pace(const std::optional<GameClock>& control,
                                   Milliseconds by_default) const;

 private:
  const Candidate* candidate_ = nullptr;
  std::unique_ptr<Thinker> bot_;
  std::vector<std::unique_ptr<Thinker>> leaving_;
};

}  // namespace amazons::host
