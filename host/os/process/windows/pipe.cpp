#include "os/process/windows/pipe.hpp"

#include <fmt/format.h>

#include <atomic>

#include "os/files.hpp"

namespace amazons::host {

namespace {

constexpr DWORD kPipeCapacity = 64 * kKiB;

}  // namespace

// Named, because an anonymous pipe can only block.
Pipe::Pipe(Direction direction) {
  constexpr const char* kAction = "cannot make a pipe for a player";
  static std::atomic<std::uint64_t> made = 0;
  const std::string name =
      fmt::format(R"(\\.\pipe\amazons-{}-{})", ::GetCurrentProcessId(), ++made);
  const bool writes = direction == Direction::to_child;
  const DWORD mode = (writes ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) | FILE_FLAG_OVERLAPPED |
                     FILE_FLAG_FIRST_PIPE_INSTANCE;
  ours_ = checked(::CreateNamedPipeA(name.c_str(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1,
                                     kPipeCapacity, kPipeCapacity, 0, nullptr),
                  kAction);
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const DWORD access =
      writes ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
  theirs_ = checked(::CreateFileA(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr),
                    kAction);
  done_ = checked(::CreateEventW(nullptr, TRUE, FALSE, nullptr), kAction);
  transfer_.hEvent = done_.get();
  if (!writes) read();
}

void Pipe::close() {
  if (DWORD count = 0; std::exchange(busy_, false)) {
    ::CancelIoEx(ours_.get(), &transfer_);
    ::GetOverlappedResult(ours_.get(), &transfer_, &count, TRUE);
  }
  ours_.close();
}

std::string Pipe::read() {
  const auto count = finish_transfer();
  if (!count) return {};
  std::string bytes = buffer_.substr(0, *count);
  buffer_.resize(kPipeCapacity);
  note_start(::ReadFile(ours_.get(), buffer_.data(), kPipeCapacity, nullptr, &transfer_));
  return bytes;
}

void Pipe::write(std::string& bytes) {
  if (finish_transfer() && !bytes.empty()) {
    buffer_ = std::exchange(bytes, {});
    note_start(::WriteFile(ours_.get(), buffer_.data(), buffer_.size(), nullptr, &transfer_));
    finish_transfer();
  }
  if (!is_open()) bytes.clear();
}

// The bytes that it moved, if another can start now.
std::optional<DWORD> Pipe::finish_transfer() {
  if (!is_open()) return std::nullopt;
  DWORD count = 0;
  const bool ok = !busy_ || ::GetOverlappedResult(ours_.get(), &transfer_, &count, FALSE);
  if (!ok && ::GetLastError() == ERROR_IO_INCOMPLETE) return std::nullopt;
  busy_ = false;
  if (ok) return count;
  close();
  return std::nullopt;
}

void Pipe::note_start(BOOL finished) {
  busy_ = finished || ::GetLastError() == ERROR_IO_PENDING;
  if (!busy_) close();
}

}  // namespace amazons::host
