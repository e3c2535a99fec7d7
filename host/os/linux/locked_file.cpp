#include "os/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "core/base/errors.hpp"
#include "os/linux/descriptor.hpp"

namespace amazons::host {

namespace {

// A file system without locks counts as free.
bool lock_if_free(const Descriptor& file) {
  return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

}  // namespace

AppendFile::AppendFile(const fs::path& path)
    : path_(path),
      file_(std::make_unique<Descriptor>(
          ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666))) {
  if (!*file_) throw_system_error("cannot write " + shown(path));
  if (!lock_if_free(*file_)) {
    throw InputError("another host is writing {}. Let it finish, or stop it first.", shown(path));
  }
  size_ = static_cast<std::uint64_t>(::lseek(file_->get(), 0, SEEK_END));
}

AppendFile::~AppendFile() = default;

void AppendFile::cut_to(std::uint64_t size) {
  if (::ftruncate(file_->get(), static_cast<off_t>(size)) < 0) {
    throw_system_error("cannot write " + shown(path_));
  }
  size_ = size;
}

void AppendFile::append(std::string_view bytes) {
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

FolderLock::FolderLock(const fs::path& folder, const std::function<void()>& poll) {
  wait_for(folder, poll);
}

bool FolderLock::try_lock(const fs::path& folder) {
  folder_ = std::make_unique<Descriptor>(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  return lock_if_free(*folder_);
}

FolderLock::FolderLock(FolderLock&&) noexcept = default;
FolderLock::~FolderLock() = default;

FolderInUse::FolderInUse(const fs::path& folder)
    : folder_(std::make_unique<Descriptor>(::open(folder.c_str(), O_RDONLY | O_CLOEXEC))) {
  ::flock(folder_->get(), LOCK_SH);
}

FolderInUse::~FolderInUse() = default;

bool FolderInUse::check(const fs::path& folder) {
  const Descriptor file(::open(folder.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW));
  struct stat status{};
  return ::fstat(file.get(), &status) != 0 || status.st_uid != ::geteuid() ||
         ::flock(file.get(), LOCK_EX | LOCK_NB) != 0;
}

}  // namespace amazons::host
