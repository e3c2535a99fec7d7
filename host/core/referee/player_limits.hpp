// What a player may spend. A run's flags and a player's own keys have the same names and values.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.hpp"
#include "core/referee/arena.hpp"

namespace amazons::host {

using LimitValues = std::map<std::string, std::string>;  // By their keys.

// As a player's keys: "memory=512, movetime=100".
std::string describe_limits(const LimitValues& values);

struct TimeControl {
  Milliseconds base{};
  Milliseconds increment{};

  friend bool operator==(TimeControl, TimeControl) = default;
};

// What a player is charged for a move: the time that passes, or that which all its threads and
// children spend on a CPU.
enum class ClockKind : std::uint8_t { wall, cpu };

inline constexpr Milliseconds kDefaultMovetime{100};
inline constexpr Milliseconds kDefaultMargin{200};
inline constexpr Milliseconds kDefaultTimeout{60'000};

// In the sandbox.
inline constexpr std::int64_t kDefaultProcesses = 256;
inline constexpr std::int64_t kDefaultDiskMb = 1024;

struct PlayerLimits {
  std::optional<Milliseconds> movetime = std::nullopt;
  std::optional<TimeControl> tc = std::nullopt;
  std::optional<std::int64_t> nodes = std::nullopt;
  std::optional<std::int64_t> depth = std::nullopt;
  std::optional<Milliseconds> margin = std::nullopt;
  std::optional<Milliseconds> timeout = std::nullopt;
  std::optional<std::int64_t> memory_mb = std::nullopt;

  // Only a run has these, and they are the same for all its players.
  std::optional<ClockKind> clock = std::nullopt;
  std::optional<std::int64_t> processes = std::nullopt;
  std::optional<std::int64_t> disk_mb = std::nullopt;
  const Arena* arena = nullptr;  // Its allowances multiply `movetime`.

  // In place of `movetime`, for the player's first move of a game.
  std::optional<Milliseconds> first_movetime = std::nullopt;

  // Its nodes or depth are its own choice, and do not free it from the time that its rivals have.
  bool keeps_default_time = false;

  // Under `tc` the margin is for the whole game, unless the player is started anew for each move.
  bool margin_is_for_each_move = false;

  static constexpr std::array<std::string_view, 7> kKeys{"movetime", "tc",      "nodes", "depth",
                                                         "margin",   "timeout", "memory"};
  static constexpr std::array<std::string_view, 4> kKeysOfRun{"clock", "processes", "disk",
                                                              "limits"};

  // `key` is one of those. Throws an InputError that calls it `label`.
  void set(std::string_view key, std::string_view value, std::string_view label);

  // A player's own value replaces the run's, and its own kind of time replaces the other kind.
  PlayerLimits overridden_by(const PlayerLimits& own) const;

  // What is left of a player's own limits if they may only lower these. `usual_margin` is the one
  // that it would have by default.
  PlayerLimits no_higher_than(const PlayerLimits& binding, Milliseconds usual_margin) const;

  // Those of kKeys that are set, as `set` takes them.
  LimitValues values() const;

  bool limits_search() const { return movetime || tc || nodes || depth; }

  friend bool operator==(const PlayerLimits&, const PlayerLimits&) = default;
};

// In any letter case. Throws an InputError that calls it `label`.
const Arena& parse_arena(std::string_view name, std::string_view label);

// With the arena's values for those that are not given. Throws an InputError that calls each by its
// flag.
PlayerLimits parse_limits(const LimitValues& values);

}  // namespace amazons::host
