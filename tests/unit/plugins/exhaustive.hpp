#pragma once

#include <algorithm>
#include <amazons/position.hpp>
#include <map>
#include <unordered_map>

namespace otrera {

// By the plain rules alone, on a board of up to 31 squares.
class Exhaustive {
 public:
  // The mover may pass `spare` times, or the other side if that is negative.
  bool mover_wins(amazons::Position& position, int spare = 0) {
    const auto [known, is_new] = results_[spare].try_emplace(key_of(position), 0);
    int& result = known->second;
    if (!is_new) return result == 1;
    for (const amazons::Move move : position.legal_moves()) {
      position.play(move);
      result = mover_wins(position, -spare) ? 0 : 1;
      position.undo(move);
      if (result == 1) return true;
    }
    if (spare <= 0) return false;
    amazons::Position passed = position;
    passed.set_to_move(opponent(position.to_move()));
    result = mover_wins(passed, 1 - spare) ? 0 : 1;
    return result == 1;
  }

  // The most moves that the mover can make if the other side never moves.
  int longest_run(const amazons::Position& position) {
    const auto [known, is_new] = runs_.try_emplace(key_of(position), 0);
    int& result = known->second;
    for (const amazons::Move move : is_new ? position.legal_moves() : std::vector<amazons::Move>())
      result = std::max(result, 1 + longest_run(moved_again(position, move)));
    return result;
  }

  static amazons::Position moved_again(amazons::Position position, amazons::Move move) {
    position.play(move);
    position.set_to_move(opponent(position.to_move()));
    return position;
  }

 private:
  static std::uint64_t key_of(const amazons::Position& position) {
    std::array<std::uint8_t, 31> cells{};
    position.copy_cells(cells.data());
    auto key = static_cast<std::uint64_t>(position.to_move());
    for (const std::uint8_t cell : cells) key = 4 * key + cell;
    return key;
  }

  std::map<int, std::unordered_map<std::uint64_t, int>> results_;
  std::unordered_map<std::uint64_t, int> runs_;
};

}  // namespace otrera
