#include "endgame/table_file.hpp"

#include <amazons/fen.hpp>
#include <fstream>

#include "write_whole.hpp"

namespace otrera {

TableFile::TableFile(std::filesystem::path path, const Position& position, std::uint64_t salt)
    : path_(std::move(path)),
      heading_("otrera-proof 1 " + std::to_string(salt) + ' ' + to_fen(position) + '\n') {}

std::int64_t TableFile::load(TranspositionTable& table) const {
  if (!std::filesystem::exists(path_)) return 0;
  std::ifstream file(path_, std::ios::binary);
  std::string heading(heading_.size(), '\0');
  if (!file.read(heading.data(), std::ssize(heading)) || heading != heading_) {
    throw std::runtime_error(path_.string() +
                             " is no checkpoint of this position and Seed. Name another file.");
  }
  return table.read(file);
}

void TableFile::save(const TranspositionTable& table) const {
  write_whole(path_, [&](std::ostream& file) { table.write(file << heading_); });
}

}  // namespace otrera
