// The Smart Game Format: GM[18], and Little Golem's look-alike with moves like d1-d7/g7.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

bool begins_sgf(std::string_view text);
std::optional<GameRecord> take_sgf(std::string_view& text, ReadContext& context);

// It always states the setup and who moves, since programs disagree on the default.
std::string to_sgf(const GameRecord& record);

}  // namespace amazons::host
