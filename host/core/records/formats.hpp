// The table of record formats, and telling a file's format from its content.
#pragma once

#include <span>

#include "core/records/read_context.hpp"

namespace amazons::host {

// Each can follow "cannot hold".
using Losses = std::vector<std::string>;

// The text that a format is given has plain line ends and no control characters, but may be in any
// encoding.
struct RecordFormat {
  std::string_view name;

  // Whether one of its games begins here.
  bool (*begins)(std::string_view text);
  // Takes that game off the front. If it throws InputError, `text` is left at the faulty line.
  std::optional<GameRecord> (*take)(std::string_view& text, ReadContext& context);
  // Takes a bad game off the front. If it is null, lines are taken until one `begins` a game.
  void (*skip)(std::string_view& text, ReadContext& context) = nullptr;

  // Null for a format that is only read. The rest stands around a file's games.
  std::string (*write)(const GameRecord& record) = nullptr;
  // Adds what `write` cannot keep of this record. Null if it keeps all.
  void (*list_losses)(const GameRecord& record, Losses& losses) = nullptr;
  std::string_view before = {};
  std::string_view between = {};
  std::string_view after = {};
};

std::span<const RecordFormat* const> record_formats();

// In any letter case. Null if there is none.
const RecordFormat* find_record_format(std::string_view name);

// For list_losses: what only JSON holds.
void list_losses_outside_json(const GameRecord& record, Losses& losses);

// It and its like for Botzone take their games out of any JSON.
extern const RecordFormat kJsonRecords;

// Skips titles and comments, which hold no move, and returns the format of what follows them. If no
// game does, it returns null and leaves the text at the first title. `usual` is tried first.
// What it finds in braces is added to `comment`.
const RecordFormat* skip_to_game(std::string_view& text, const RecordFormat* usual,
                                 std::string& comment);

}  // namespace amazons::host
