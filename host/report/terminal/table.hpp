#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

using Row = std::vector<std::string>;

// In aligned columns, with cells made printable. `alignment` has '<' or '>' for each column, and
// its last character goes for any further ones.
std::string format_table(const std::vector<Row>& rows, std::string_view alignment);

}  // namespace amazons::host
