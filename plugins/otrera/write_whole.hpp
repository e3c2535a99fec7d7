#pragma once

#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace otrera {

// Through a temporary file, so that an interrupt never leaves half a file.
template <class Write>
void write_whole(const std::filesystem::path& path, Write write) {
  const std::filesystem::path draft = path.string() + ".new";
  std::ofstream file(draft, std::ios::binary);
  write(file);
  file.close();
  if (!file) throw std::runtime_error(draft.string() + " cannot be written. Name another file.");
  std::filesystem::rename(draft, path);
}

}  // namespace otrera
