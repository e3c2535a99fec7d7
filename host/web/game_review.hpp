// Gathers an engine's opinion of each position of the game, from the first.
#pragma once

#include <string>
#include <vector>

#include "review/review.hpp"
#include "web/consultant.hpp"

namespace amazons::host {

class GameReview {
 public:
  GameReview(const Candidate& engine, std::function<void()> on_news)
      : consultant_(engine, std::move(on_news)) {}

  // The review goes on for as long as this is called again and again. It keeps what it knows of
  // the moves that this game shares with the last.
  void follow(const Game& game);

  // Returns when to call it again at the latest.
  Instant advance();

  const std::vector<Opinion>& opinions() const { return opinions_; }
  bool done() const { return opinions_.size() > game_.moves().size(); }
  std::string take_problem() { return consultant_.take_problem(); }

 private:
  void ask_next();

  Consultant consultant_;
  Game game_;
  std::vector<Opinion> opinions_;
};

}  // namespace amazons::host
