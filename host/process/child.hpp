#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.hpp"
#include "process/launch.hpp"

namespace amazons::host {

struct ExitStatus {
  int code = 0;
  int signal = 0;
  std::int64_t excessive_mb = 0;  // What it was using, if it was ended for that.

  bool ok() const { return code == 0 && signal == 0; }

  // "exited with status 3", "was killed by SIGABRT (Aborted)".
  std::string describe() const;
};

// A running program. Nothing it does can block the caller past a deadline, and neither it nor its
// descendants outlive this object or this process. Use it from one thread at a time.
class Child {
 public:
  using ErrorSink = std::function<void(std::string_view)>;

  // Throws StartError. Its stderr goes to the sink whenever the caller waits.
  Child(const Launch& launch, ErrorSink on_errors);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // What the pipe cannot take now is written during later waits.
  void send(std::string_view text);
  void close_input();  // Once that is written.

  // A line that has already arrived, valid until the next wait.
  std::optional<std::string_view> take_line();

  // Makes the unfinished line count as a whole one.
  void end_line();

  // Returns once something has happened, and within a few hundredths of a second in any case, so
  // that the caller can look at its own reasons to stop.
  void wait(Instant deadline);

  // Passes what is waiting on stderr to the sink.
  void collect_errors();

  // Stops its process group until the next send.
  void pause();

  // Ends it and all that it has started, and waits for that.
  void kill();

  // With that of its descendants, whose share may be a quarter of a second old.
  Duration cpu_time();

  // Set once it has ended. Its last lines can still be taken.
  const std::optional<ExitStatus>& exit_status() const;

  // For explaining a silence.
  bool output_closed() const;
  bool has_unread_input() const;
  std::string_view unfinished_line() const;

 private:
  class Pipes;
  std::unique_ptr<Pipes> pipes_;
};

// Runs a program with no input. Nothing if the deadline came first. Throws Interrupted; `poll` is
// called often and may throw too.
std::optional<ExitStatus> run_to_end(
    const Launch& launch, Instant deadline, Child::ErrorSink on_errors,
    const std::function<void()>& poll = [] {});

}  // namespace amazons::host
