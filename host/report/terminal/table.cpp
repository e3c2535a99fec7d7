#include "report/terminal/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLongestCell = 400;

// In terminal columns. fmt knows how wide a character is, and shows it by how much it pads.
std::size_t width_of(const std::string& cell) {
  const std::size_t ample = 2 * cell.size() + 1;
  return ample - (fmt::formatted_size("{:<{}}", cell, ample) - cell.size());
}

}  // namespace

std::string format_table(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], width_of(excerpt(row[i], kLongestCell)));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = excerpt(row[i], kLongestCell);
      const std::string padding(widths[i] - width_of(cell), ' ');
      const bool left = alignment[std::min(i, alignment.size() - 1)] == '<';
      line.append(left ? cell : padding).append(left ? padding : cell).append("  ");
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace amazons::host
