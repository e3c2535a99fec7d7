// Locks that hold between threads and between processes, and end with their holder.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <thread>

#include "os/files.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

class Descriptor;

// A file that one writer at a time adds to.
class AppendFile {
 public:
  // Creates it if need be. Throws InputError if another writer has it.
  explicit AppendFile(const fs::path& path);
  ~AppendFile();

  std::uint64_t size() const { return size_; }
  void cut_to(std::uint64_t size);

  // All of it or, on a full disk, none.
  void append(std::string_view bytes);

  void sync() const;

 private:
  // A sync tool or an editor may put a copy in its place, which then gets what it lacks.
  void follow_replacement();

  fs::path path_;
  std::unique_ptr<Descriptor> file_;
  std::uint64_t size_ = 0;
};

class FolderLock {
 public:
  // Waits its turn. Throws Interrupted; `poll` is called while it waits, and may throw too.
  // Locks with different names are independent.
  explicit FolderLock(
      const fs::path& folder, const std::function<void()>& poll = [] {}, std::string name = "");
  FolderLock(FolderLock&&) noexcept;
  ~FolderLock();

 private:
  void wait_for(const fs::path& folder, const std::function<void()>& poll) {
    for (; !try_lock(folder); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
      throw_if_interrupted();
      poll();
    }
  }
  bool try_lock(const fs::path& folder);

  std::string name_;
  fs::path file_;  // On Linux it lies in the folder for as long as the lock lasts.
  std::unique_ptr<Descriptor> lock_;
};

// Makes a private folder if need be, and marks it as in use, beside any other holders.
class FolderInUse {
 public:
  explicit FolderInUse(const fs::path& folder);

  // False if it is in use, or is another user's.
  static bool rename_if_unused(const fs::path& folder, const fs::path& to);

 private:
  std::shared_ptr<void> mark_;
};

}  // namespace amazons::host
