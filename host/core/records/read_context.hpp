// What the readers of all formats share.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/game/game_record.hpp"
#include "core/game/values.hpp"

namespace amazons::host {

// A variation at each move of the longest game nests 2,704 deep.
inline constexpr std::size_t kDeepestNesting = 5000;

inline void check_nesting(std::size_t depth) {
  if (depth <= kDeepestNesting) return;
  throw InputError("its brackets nest over {} deep, which is the limit. Take the nested part out.",
                   kDeepestNesting);
}

// As decode_to_utf8 of os/decoding.hpp, which the core cannot call.
using Decoder = std::optional<std::string> (*)(const std::string& bytes,
                                               const std::string& encoding);

struct RecordFormat;

struct ReadOptions {
  NoteListener on_note = ignore_note;
  Position default_start = standard_start();
  bool wants_openings = false;           // Then lines are games wherever they can be.
  bool wants_names = false;              // Then it is worth a note if they cannot be read.
  const RecordFormat* format = nullptr;  // If it is not to be told from the content.
  // If it is set, it hears of each game that cannot be read, and the reading goes on after it.
  NoteListener on_bad_game = nullptr;
  // For the encoding that an SGF game declares. Without it, or after a byte-order mark, CA is
  // ignored.
  Decoder decode = nullptr;
};

struct Plan;

// The reading of one file.
struct ReadContext : ReadOptions {
  std::function<void(Plan)> on_journal_header = {};
  std::vector<std::string> notes = {};  // For the user. Each follows the file's name.

  // What a reader has learned from the file's earlier games.
  std::optional<bool> one_game_a_line = std::nullopt;
  bool is_journal = false;
  bool was_decoded = false;  // The last game, from the encoding that it declares.
  bool in_json_list = false;
  bool in_json_object = false;

  void note(const std::string& text) {
    if (std::ranges::count(notes, text) == 0) notes.push_back(text);
  }
};

}  // namespace amazons::host
