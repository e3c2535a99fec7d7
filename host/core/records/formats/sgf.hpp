// The Smart Game Format: GM[18], and Little Golem's look-alike with moves like d1-d7/g7.
#pragma once

#include "core/records/formats.hpp"

namespace amazons::host {

// It always states the setup and who moves, since programs disagree on the default.
std::string to_sgf(const GameRecord& record);
void list_sgf_losses(const GameRecord& record, Losses& losses);

}  // namespace amazons::host
