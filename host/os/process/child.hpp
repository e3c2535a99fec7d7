#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "os/clock.hpp"
#include "os/line_buffer.hpp"
#include "os/process/capped_log.hpp"
#include "os/process/launch.hpp"

namespace amazons::host {

struct ExitStatus {
  int code = 0;
  std::string abnormal_end = {};  // Such as "was killed by SIGABRT (Aborted)".
  bool on_request = false;        // By a signal such as SIGTERM.

  bool by_system = false;  // By one that the system sends when it is short, such as SIGKILL.

  bool ok() const { return code == 0 && abnormal_end.empty(); }

  // That, or "exited with status 3".
  std::string describe() const;
};

ExitStatus ended_for(Excess excess, const Quota& quota);

// Throws InputError if what a program's children use cannot be measured here.
void require_process_accounting();

// Call it before blaming a program for its end: Slurm and a shutdown signal every process, children
// first. It may wait a second for this one's turn, and then throws Interrupted.
void rule_out_shutdown(const ExitStatus& status);

// A running program. Nothing it does can block the caller past a deadline, and neither it nor its
// descendants outlive this object or this process. Use it from one thread at a time.
class Child {
 public:
  using ErrorSink = std::function<void(std::string_view)>;

  // Throws StartError, or a system_error that is the machine's fault. Its stderr goes to the sink
  // whenever the caller waits.
  static std::unique_ptr<Child> start(const Launch& launch, ErrorSink on_errors);

  virtual ~Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // What the pipe cannot take now is written during later waits.
  void send(std::string_view text);
  void close_input();  // Once that is written.

  // A line that has already arrived, valid until the next wait.
  std::optional<std::string_view> take_line() { return lines_.take(); }

  // Makes the unfinished line count as a whole one.
  void end_line() { lines_.finish(); }

  // Returns once something has happened, and within a few hundredths of a second in any case, so
  // that the caller can look at its own reasons to stop. Throws Interrupted, or as `start` does
  // if its sandbox could not be set up.
  void wait(Instant deadline);

  // Drops what it prints meanwhile, and throws nothing. False if the deadline came first.
  bool wait_for_exit(Instant deadline);

  // Passes what is waiting on stderr to the sink.
  void collect_errors();

  // Keeps it and all that it has started from running until the next send.
  virtual void pause() = 0;

  // Ends it and all that it has started, and waits for that.
  virtual void kill() = 0;

  // With that of its descendants, whose share takes some work to find, and may be that old.
  virtual Duration cpu_time(Duration most_age) = 0;

  // Set once it has ended. Its last lines can still be taken.
  const std::optional<ExitStatus>& exit_status() const { return exit_status_; }

  // For explaining a silence.
  virtual bool output_closed() const = 0;
  virtual bool has_unread_input() const = 0;
  virtual bool may_wait_for_input() const = 0;  // It, or something that it has started.
  std::string_view unfinished_line() const { return lines_.unfinished_line(); }

 protected:
  explicit Child(ErrorSink on_errors) : on_errors_(std::move(on_errors)) {}

  virtual void resume() = 0;
  virtual void write_pending() = 0;            // It also closes the input, if that is due.
  virtual std::string_view read_errors() = 0;  // Valid until the next read.
  virtual void wait_at_most(Milliseconds time) = 0;

  bool input_is_done() const { return input_ends_ && pending_.empty(); }

  std::string pending_;
  LineBuffer lines_;
  std::optional<ExitStatus> exit_status_;
  std::string sandbox_failure_;

 private:
  ErrorSink on_errors_;
  bool input_ends_ = false;
};

// Runs a program with no input. Nothing if the deadline came first. Throws Interrupted; `poll` is
// called often and may throw too.
std::optional<ExitStatus> run_to_end(
    const Launch& launch, Instant deadline, Child::ErrorSink on_errors,
    const std::function<void()>& poll = [] {});

struct Finished {
  std::optional<ExitStatus> status;  // Nothing if it took too long.
  CappedLog output;
};

// As run_to_end, and keeps what it prints.
Finished run_for_output(const Launch& launch, Duration longest);

}  // namespace amazons::host
