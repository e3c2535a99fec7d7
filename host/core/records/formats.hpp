// Telling a file's format from its content.
#pragma once

#include <span>

#include "core/records/read_context.hpp"

namespace amazons::host {

struct RecordFormat {
  std::string_view name;
  bool (*begins)(std::string_view text);
  std::optional<GameRecord> (*take)(std::string_view& text, ReadContext& context);
};

std::span<const RecordFormat> record_formats();

// Skips titles and comments, which hold no move, and returns the format of what follows them. If no
// game does, it returns null and leaves the text at the first title. `usual` is tried first.
const RecordFormat* skip_to_game(std::string_view& text, const RecordFormat* usual);

}  // namespace amazons::host
