// A fixed scale of strength: bundled players that go by nodes, and so play alike on any machine.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/game/game.hpp"
#include "core/ratings/elo.hpp"

namespace amazons::host {

inline constexpr std::array<std::string_view, 3> kLadderBoards{"10x10", "8x8", "6x6"};

// A rung's rating is measured, and no rating fits all of a player's opponents equally well.
inline constexpr double kErrorOfRungs = 40;

struct Rung {
  std::string_view name;
  std::string_view player;
  std::array<int, kLadderBoards.size()> ratings;

  // The best guess for a board that has no ladder is the middle board's.
  int typical_rating() const { return ratings[1]; }
};

std::span<const Rung> ladder();

// By rung. Nothing for a board that has no ladder.
std::optional<std::vector<double>> ladder_ratings(const Position& start);

// Of Otrera's Level, on 10x10.
std::optional<int> rating_of_level(std::size_t level);

// How likely each rating is for a player, given its games against rungs.
class RatingEstimate {
 public:
  explicit RatingEstimate(std::span<const double> rungs);

  // Each game is worth `weight` of one as evidence.
  void add(double opponent, std::size_t wins, std::size_t losses, double weight = 1);

  // The rating that it is below with that chance.
  double quantile(double chance) const;

  // Its error allows for that of the rungs.
  Rating rating() const;

 private:
  double rating_at(std::size_t index) const;

  double lowest_;
  std::vector<double> log_likelihoods_;  // At even steps from the lowest rating.
};

}  // namespace amazons::host
