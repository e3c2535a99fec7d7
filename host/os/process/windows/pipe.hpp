#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/windows/descriptor.hpp"

namespace amazons::host {

// The host's end never blocks: one transfer at a time goes on in the background.
class Pipe {
 public:
  enum class Direction : bool { to_child, from_child };

  explicit Pipe(Direction direction);
  ~Pipe() { close(); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  // The end for the child to inherit. Close it once it has.
  Descriptor& theirs() { return theirs_; }

  bool is_open() const { return static_cast<bool>(ours_); }
  void close();

  // Signalled once the transfer under way has ended. Null if there is none.
  HANDLE activity() const { return busy_ ? done_.get() : nullptr; }

  // What has arrived. It closes the pipe at the end of the stream.
  std::string read();

  // Takes all of `bytes` or, while an earlier write is under way, none.
  void write(std::string& bytes);

 private:
  std::optional<DWORD> finish_transfer();
  void note_start(BOOL finished);

  Descriptor ours_;
  Descriptor theirs_;
  Descriptor done_;
  OVERLAPPED transfer_{};
  bool busy_ = false;
  std::string buffer_;  // The system's while busy.
};

}  // namespace amazons::host
