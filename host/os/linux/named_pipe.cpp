#include "os/named_pipe.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "os/folders.hpp"
#include "os/linux/descriptor.hpp"

namespace amazons::host {

struct NamedPipe::Ends {
  Descriptor pipe;
  ScratchFolder folder;
};

NamedPipe::NamedPipe() : ends_(std::make_unique<Ends>()), name_(ends_->folder.path() / "pipe") {
  checked(::mkfifo(name_.c_str(), S_IRUSR | S_IWUSR), "cannot make a pipe");
  // With both ends open, it need not wait for the writer.
  ends_->pipe = Descriptor(
      checked(::open(name_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), "cannot open a pipe"));
  ::fcntl(ends_->pipe.get(), F_SETPIPE_SZ, static_cast<int>(block_.size()));
}

NamedPipe::~NamedPipe() = default;

std::string_view NamedPipe::read() {
  const ssize_t count = ::read(ends_->pipe.get(), block_.data(), block_.size());
  if (count > 0) return {block_.data(), static_cast<std::size_t>(count)};
  pollfd state{ends_->pipe.get(), POLLIN, 0};
  ::poll(&state, 1, 10);
  return {};
}

}  // namespace amazons::host
