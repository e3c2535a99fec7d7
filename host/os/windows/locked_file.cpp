#include "os/locked_file.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "os/windows/descriptor.hpp"
#include "os/windows/wide_text.hpp"

namespace amazons::host {

namespace {

// A folder cannot be locked, so a named event stands for it. The name exists while it is held.
struct Mark {
  Mark(std::string_view purpose, const fs::path& folder) {
    const std::size_t hash = std::hash<std::string>()(path_key(full_path(folder).string()));
    const std::wstring name = widen(fmt::format("Global\\amazons-{}-{:x}", purpose, hash));
    HANDLE event = ::CreateEventW(nullptr, TRUE, FALSE, name.c_str());
    const DWORD error = ::GetLastError();
    was_held = error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED;
    descriptor = std::make_unique<Descriptor>(event);
  }

  std::unique_ptr<Descriptor> descriptor;
  bool was_held;
};

}  // namespace

// Sharing it only for reading is the lock, and nothing can replace it.
AppendFile::AppendFile(const fs::path& path) : path_(path) {
  HANDLE file = ::CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_ALWAYS,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
  const DWORD error = ::GetLastError();
  file_ = std::make_unique<Descriptor>(file);
  if (error == ERROR_SHARING_VIOLATION) {
    throw InputError("another host is writing {}. Let it finish, or stop it first.", shown(path));
  }
  if (!*file_) throw_system_error("cannot write " + shown(path), error);
  LARGE_INTEGER end{};
  ::SetFilePointerEx(file, {}, &end, FILE_END);
  size_ = end.QuadPart;
}

AppendFile::~AppendFile() = default;

void AppendFile::cut_to(std::uint64_t size) {
  if (!::SetFilePointerEx(file_->get(), {.QuadPart = static_cast<LONGLONG>(size)}, nullptr,
                          FILE_BEGIN) ||
      !::SetEndOfFile(file_->get())) {
    const DWORD error = ::GetLastError();
    throw_system_error("cannot write " + shown(path_), error);
  }
  size_ = size;
}

void AppendFile::append(std::string_view bytes) {
  if (!write_all(file_->get(), bytes)) {
    const DWORD error = ::GetLastError();
    cut_to(size_);
    throw_system_error("cannot write " + shown(path_), error);
  }
  size_ += bytes.size();
}

void AppendFile::sync() const {
  if (::FlushFileBuffers(file_->get())) return;
  const DWORD error = ::GetLastError();
  throw_system_error("cannot write " + shown(path_), error);
}

FolderLock::FolderLock(const fs::path& folder, const std::function<void()>& poll, std::string name)
    : name_(std::move(name)) {
  wait_for(folder, poll);
}

bool FolderLock::try_lock(const fs::path& folder) {
  if (Mark mark("lock" + name_, folder); !mark.was_held) lock_ = std::move(mark.descriptor);
  return lock_ != nullptr;
}

FolderLock::FolderLock(FolderLock&&) noexcept = default;
FolderLock::~FolderLock() = default;

FolderInUse::FolderInUse(const fs::path& folder) : mark_(Mark("use", folder).descriptor) {
  fs::create_directory(folder);
}

bool FolderInUse::rename_if_unused(const fs::path& folder, const fs::path& to) {
  return !Mark("use", folder).was_held && ::MoveFileW(folder.c_str(), to.c_str()) != 0;
}

}  // namespace amazons::host
