// A game of the board as it is kept: an ordinary record in JSON, with its table in one more member.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/sizes.hpp"
#include "core/table/table.hpp"

namespace amazons::host {

// What a link lets its holder do: play a side, or watch.
enum class Role : std::uint8_t { white, black, watch, owner };

inline constexpr std::array<std::string_view, 3> kLinkNames{"white", "black", "watch"};
inline constexpr std::array kLinkRoles{Role::white, Role::black, Role::watch};

constexpr Role role_of(Side side) { return side == Side::white ? Role::white : Role::black; }

template <class Value>
struct ByRole {
  std::array<Value, kLinkRoles.size() + 1> values{};

  Value& operator[](Role role) { return values[static_cast<std::size_t>(role)]; }
  const Value& operator[](Role role) const { return values[static_cast<std::size_t>(role)]; }
};

// Of a game on the board, as JSON. It bounds what a table takes of memory, and each tab is sent.
inline constexpr std::size_t kLargestGameOnBoard = kMiB;

struct StoredGame {
  GameRecord record;
  BySide<Occupant> seated = {};
  std::optional<TableState> state = std::nullopt;
  ByRole<std::string> links = {};  // Their ids, or empty.
  std::string rematch = {};        // That game's id.
  bool is_from_file = false;
  bool is_blank = false;  // Nothing has been done with it that would be missed.
};

std::string to_json_line(const StoredGame& game);
// Throws InputError.
StoredGame parse_stored_game(std::string_view text);

}  // namespace amazons::host
