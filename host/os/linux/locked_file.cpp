#include "os/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "core/base/errors.hpp"
#include "os/linux/descriptor.hpp"
#include "os/machine_fault.hpp"

namespace amazons::host {

namespace {

// A file system without locks counts as free.
bool lock_if_free(const Descriptor& file) {
  return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

// It is a file that is locked, since a folder's own lock does not hold between the clients of NFS.
constexpr const char* kLockFile = ".amazons-lock";
constexpr const char* kInUseFile = ".in-use";

constexpr int kFlagsOfLock = O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC;  // NFS needs it writable.

// Another user's file can still be locked on a local disk.
Descriptor open_for_lock(const fs::path& path) {
  Descriptor file(::open(path.c_str(), kFlagsOfLock, 0666));
  if (file) return file;
  if (is_machine_fault({errno, std::generic_category()})) {
    throw_system_error("cannot write " + shown(path));
  }
  return Descriptor(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

bool is_still_at(const Descriptor& file, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  return ::fstat(file.get(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

AppendFile::AppendFile(const fs::path& path)
    : path_(path),
      file_(std::make_unique<Descriptor>(
          ::open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666))) {
  if (!*file_) throw_system_error("cannot write " + shown(path));
  if (!lock_if_free(*file_)) {
    throw InputError("another host is writing {}. Let it finish, or stop it first.", shown(path));
  }
  size_ = static_cast<std::uint64_t>(::lseek(file_->get(), 0, SEEK_END));
}

AppendFile::~AppendFile() = default;

void AppendFile::follow_replacement() {
  const bool is_there = is_still_at(*file_, path_);
  if (is_there && std::cmp_equal(::lseek(file_->get(), 0, SEEK_END), size_)) return;
  const auto changed = [&] {
    return std::runtime_error(shown(path_) + " was changed by another program during the run");
  };
  if (is_there) throw changed();
  const std::string bytes = read_file("/proc/self/fd/" + std::to_string(file_->get()), SIZE_MAX);
  ::flock(file_->get(), LOCK_UN);
  AppendFile copy(path_);
  if (!bytes.starts_with(read_file(path_, SIZE_MAX))) throw changed();
  copy.append(std::string_view(bytes).substr(copy.size()));
  // It keeps its number, since another thread may be syncing it.
  checked(::dup3(copy.file_->get(), file_->get(), O_CLOEXEC), "cannot reopen a journal");
}

void AppendFile::cut_to(std::uint64_t size) {
  if (::ftruncate(file_->get(), static_cast<off_t>(size)) < 0) {
    throw_system_error("cannot write " + shown(path_));
  }
  size_ = size;
}

void AppendFile::append(std::string_view bytes) {
  follow_replacement();
  if (!write_all(file_->get(), bytes)) {
    const int cause = errno;
    cut_to(size_);
    throw std::system_error(cause, std::generic_category(), "cannot write " + shown(path_));
  }
  size_ += bytes.size();
}

void AppendFile::sync() const {
  if (::fdatasync(file_->get()) < 0 && errno != EINVAL) {
    throw_system_error("cannot write " + shown(path_));
  }
}

FolderLock::FolderLock(const fs::path& folder, const std::function<void()>& poll, std::string name)
    : name_(std::move(name)) {
  wait_for(folder, poll);
}

bool FolderLock::try_lock(const fs::path& folder) {
  file_ = folder / (kLockFile + name_);
  Descriptor file = open_for_lock(file_);
  if (!file) return true;  // A folder that cannot be written needs no guard.
  // The last holder may have removed it since it was opened.
  if (!lock_if_free(file)) return false;
  errno = 0;
  if (!is_still_at(file, file_)) {
    throw_if_machine_fault({errno, std::generic_category()}, file_);
    return false;
  }
  lock_ = std::make_unique<Descriptor>(std::move(file));
  return true;
}

FolderLock::FolderLock(FolderLock&&) noexcept = default;

FolderLock::~FolderLock() {
  if (lock_) ::unlink(file_.c_str());
}

FolderInUse::FolderInUse(const fs::path& folder) {
  const fs::path file = folder / kInUseFile;
  Descriptor lock;
  // Until it is marked, another host may take it for abandoned.
  do {
    if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST)
      throw_system_error("cannot write in " + shown(folder.parent_path()));
    lock = Descriptor(::open(file.c_str(), kFlagsOfLock, 0666));
    if (!lock && errno != ENOENT) throw_system_error("cannot write " + shown(file));
    ::flock(lock.get(), LOCK_SH);
  } while (!is_still_at(lock, file));
  // A mapping keeps the lock, where a descriptor for each bot of a class would slow every fork.
  void* const mapping = ::mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE, lock.get(), 0);
  if (mapping == MAP_FAILED) throw_system_error("cannot lock " + shown(file));
  mark_.reset(mapping, [](void* address) { ::munmap(address, 1); });
  ::madvise(mapping, 1, MADV_DONTFORK);
}

bool FolderInUse::rename_if_unused(const fs::path& folder, const fs::path& to) {
  struct stat status{};
  if (::lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
      status.st_uid != ::geteuid()) {
    return false;
  }
  const Descriptor lock(::open((folder / kInUseFile).c_str(), kFlagsOfLock, 0666));
  return ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0 && is_still_at(lock, folder / kInUseFile) &&
         ::rename(folder.c_str(), to.c_str()) == 0;
}

}  // namespace amazons::host
