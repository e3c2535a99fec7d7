// Keeps the larger proofs of a long search, so that it can be taken up again. The file has a line
// that says which search it is of, and then slots of the table.
#pragma once

#include <filesystem>
#include <string>

#include "endgame/transposition_table.hpp"

namespace otrera {

// Both functions throw std::runtime_error.
class TableFile {
 public:
  TableFile(std::filesystem::path path, const Position& position, std::uint64_t salt);

  // Returns the number of proofs, which is 0 if there is no file yet.
  std::int64_t load(TranspositionTable& table) const;
  void save(const TranspositionTable& table) const;

 private:
  std::filesystem::path path_;
  std::string heading_;
};

}  // namespace otrera
