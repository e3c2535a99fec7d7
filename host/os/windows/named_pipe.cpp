#include "os/named_pipe.hpp"

#include "os/system.hpp"
#include "os/windows/descriptor.hpp"
#include "os/windows/wide_text.hpp"

namespace amazons::host {

struct NamedPipe::Ends {
  Descriptor pipe;
};

NamedPipe::NamedPipe()
    : ends_(std::make_unique<Ends>()), name_(R"(\\.\pipe\amazons-)" + random_digits(32)) {
  ends_->pipe = checked(
      ::CreateNamedPipeW(widen(name_).c_str(), PIPE_ACCESS_INBOUND | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS, 1, 0, block_.size(), 0, nullptr),
      "cannot make a pipe");
}

NamedPipe::~NamedPipe() = default;

std::string_view NamedPipe::read() {
  DWORD count = 0;
  if (::ReadFile(ends_->pipe.get(), block_.data(), block_.size(), &count, nullptr) && count > 0)
    return {block_.data(), count};
  ::Sleep(1);
  return {};
}

}  // namespace amazons::host
