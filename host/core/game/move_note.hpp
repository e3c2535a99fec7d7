#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/time.hpp"
#include "core/game/outcome.hpp"

namespace amazons::host {

// Empty for a move that no player chose, such as one of the opening.
struct MoveNote {
  std::optional<Duration> time = std::nullopt;
  std::optional<Score> score = std::nullopt;

  bool empty() const { return !time && !score; }
  friend bool operator==(const MoveNote&, const MoveNote&) = default;
};

// The score in squares, for the side that moved, and the time: "+0.35 0.098s" or "-M4 1.500s".
void append_comment(std::string& text, const MoveNote& note);

// Any other comment leaves the note as it is.
void read_comment(std::string_view comment, MoveNote& note);

}  // namespace amazons::host
