// An engine that is asked about positions, outside any game.
#pragma once

#include "players/entrant.hpp"
#include "review/review.hpp"

namespace amazons::host {

inline constexpr const char* kDefaultAdviser = "otrera";

class Adviser : private Monitor {
 public:
  // `wishes` are set if the player declares them and its spec does not. Throws InputError if it
  // cannot start.
  explicit Adviser(const PlayerSpec& spec, const std::vector<OptionValue>& wishes = {});

  const Identity& identity() const { return player_->identity(); }
  void new_game() { begin_game(*player_, entrant_.spec, 0); }

  // The player's own movetime and nodes replace those of `limits`. The line is legal. Throws if the
  // player is at fault.
  Opinion consult(const Game& game, Limits limits);

  // As it reported them, in the last consultation.
  std::int64_t nodes() const { return nodes_; }

 private:
  void report(const Info& info) override;

  Entrant entrant_;
  std::unique_ptr<Player> player_;
  std::vector<Move> line_;
  std::int64_t nodes_ = 0;
};

}  // namespace amazons::host
