#pragma once

#include <dirent.h>
#include <fcntl.h>

#include <array>
#include <span>
#include <string_view>

#include "os/linux/descriptor.hpp"

namespace amazons::host {

// Reads a folder without allocating, so that a supervisor can use it. One that cannot be opened
// seems empty.
class FolderReader {
 public:
  explicit FolderReader(const char* path, int relative_to = AT_FDCWD)
      : folder_(::openat(relative_to, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)) {}

  int descriptor() const { return folder_.get(); }

  // The next name in it, or null.
  const char* next() {
    while (true) {
      if (at_ >= size_) {
        at_ = 0;
        size_ = ::getdents64(folder_.get(), names_.data(), names_.size());
        if (size_ <= 0) return nullptr;
      }
      const auto* const entry = reinterpret_cast<const dirent64*>(names_.data() + at_);
      at_ += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") return entry->d_name;
    }
  }

  // As much of that file in it as fits the buffer.
  std::string_view read(const char* name, std::span<char> buffer) const {
    const Descriptor file(::openat(folder_.get(), name, O_RDONLY | O_CLOEXEC));
    const ssize_t size = ::read(file.get(), buffer.data(), buffer.size());
    return {buffer.data(), size < 0 ? 0 : static_cast<std::size_t>(size)};
  }

 private:
  Descriptor folder_;
  alignas(dirent64) std::array<char, 2048> names_;
  ssize_t size_ = 0;
  ssize_t at_ = 0;
};

}  // namespace amazons::host
