// What a player may spend. A run's flags and a player's own keys have the same names and values.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.hpp"

namespace amazons::host {

struct TimeControl {
  Milliseconds base{};
  Milliseconds increment{};

  friend bool operator==(TimeControl, TimeControl) = default;
};

struct PlayerLimits {
  std::optional<Milliseconds> movetime = std::nullopt;
  std::optional<TimeControl> tc = std::nullopt;
  std::optional<std::int64_t> nodes = std::nullopt;
  std::optional<Milliseconds> margin = std::nullopt;
  std::optional<Milliseconds> timeout = std::nullopt;
  std::optional<std::int64_t> memory_mb = std::nullopt;

  static constexpr std::array<std::string_view, 6> kKeys{"movetime", "tc",      "nodes",
                                                         "margin",   "timeout", "memory"};

  // `key` is one of kKeys. Throws an InputError that calls it `label`.
  void set(std::string_view key, std::string_view value, std::string_view label);

  // A player's own value replaces the run's, and its own kind of time replaces the other kind.
  PlayerLimits overridden_by(const PlayerLimits& own) const;

  // As keys: "movetime=100, memory=512".
  std::string describe() const;

  bool limits_search() const { return movetime || tc || nodes; }

  friend bool operator==(const PlayerLimits&, const PlayerLimits&) = default;
};

// A sentence on the limit, if the account of a failure suggests that it was the cause.
std::string memory_advice(std::optional<std::int64_t> memory_mb, std::string_view account);

}  // namespace amazons::host
