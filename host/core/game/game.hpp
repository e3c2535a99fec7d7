#pragma once

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/position.hpp>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

// A start and the legal moves played from it.
class Game {
 public:
  explicit Game(const Position& start = standard_start()) : start_(start), position_(start) {}

  const Position& start() const { return start_; }
  const std::vector<Move>& moves() const { return moves_; }
  const Position& position() const { return position_; }

  // The game as it stood after that many moves.
  Game first_moves(std::size_t count) const;

  // The move must be legal.
  void play(Move move) {
    position_.play(move);
    moves_.push_back(move);
  }

  // Each throws an InputError that names the move and the cause.
  void check(Move move) const;
  void play_checked(Move move);
  void play_checked(std::string_view move);
  [[noreturn]] void fail_unreadable(std::string_view move) const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  Position start_;
  std::vector<Move> moves_;
  Position position_;
};

// How many moves the two have in common from the start.
inline std::size_t shared_moves(const Game& a, const Game& b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a.moves(), b.moves()).in1 -
                                  a.moves().begin());
}

// For comparing and digesting, which would be many times slower move by move.
inline std::string_view bytes_of(const std::vector<Move>& moves) {
  static_assert(std::has_unique_object_representations_v<Move>);
  return {reinterpret_cast<const char*>(moves.data()), moves.size() * sizeof(Move)};
}

// As parse_fen, but throws InputError.
Position read_fen(std::string_view fen);

// "white" or "black", in any letter case.
std::optional<Side> parse_side(std::string_view name);

// "10x10" (or "startpos"), "8x8", "6x6" and "cross", both ways.
std::optional<Position> named_start(std::string_view name);
std::optional<std::string_view> name_of_start(const Position& start);
std::string name_or_fen(const Position& start);

// One value for each side.
template <class Value>
struct BySide {
  Value white{};
  Value black{};

  Value& operator[](Side side) { return side == Side::white ? white : black; }
  const Value& operator[](Side side) const { return side == Side::white ? white : black; }
};

inline constexpr std::array kSides{Side::white, Side::black};

}  // namespace amazons::host
