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

struct NotedComment {
  MoveNote note = {};
  std::string_view depth = {};  // Of the search, in digits.
  std::string_view rest = {};
};

// Reads the score and time that a comment begins with, also as cutechess and fastchess write them:
// "+0.53/14 47s, more". Words such as "1970s" or "+1 for this" give nothing.
std::optional<NotedComment> split_note(std::string_view comment);

// Keeps a depth as words of the comment, since a note has no place for it.
void keep_depth(std::string& comment, const NotedComment& noted);

}  // namespace amazons::host
