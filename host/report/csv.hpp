#pragma once

#include <string>

#include "core/tournament/run.hpp"
#include "core/tournament/standings.hpp"

#include "core/base/text.hpp"

namespace amazons::host {

// Without this byte-order mark, Excel would read a file in the system's own encoding.
inline constexpr std::string_view kStartOfCsv = kByteOrderMark;

// One line, quoted if need be, and never a formula.
std::string text_cell(std::string_view text);

std::string standings_csv(const Run& run, const Standings& standings);
std::string cross_table_csv(const Standings& standings);

}  // namespace amazons::host
