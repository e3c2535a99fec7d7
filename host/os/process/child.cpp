#include "os/process/child.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

Milliseconds time_to_wait(Instant deadline) {
  constexpr Milliseconds kLongestWait{20};
  const auto left = std::chrono::ceil<Milliseconds>(deadline - Clock::now());
  return std::clamp(left, Milliseconds(0), kLongestWait);
}

bool was_told_to_end(const ExitStatus& status) {
  constexpr int kExitTerminated = 143;  // Of Java and of shells.
  return status.on_request || status.code == kExitInterrupted || status.code == kExitTerminated;
}

}  // namespace

std::string ExitStatus::describe() const {
  return abnormal_end.empty() ? fmt::format("exited with status {}", code) : abnormal_end;
}

ExitStatus ended_for(Excess excess, const Quota& quota) {
  const auto ended = [](const std::string& deed) {
    return ExitStatus{.abnormal_end = "was ended for " + deed};
  };
  if (excess == Excess::processes) {
    return ended(fmt::format("having over {} processes and threads", quota.processes.value()));
  }
  if (excess == Excess::disk) {
    return ended(fmt::format("writing over {} MB to the disk", quota.disk_mb.value()));
  }
  return ended(fmt::format("using over {} MB of memory", quota.memory_mb.value()));
}

void rule_out_shutdown(const ExitStatus& status) {
  if (!was_told_to_end(status)) return;
  const Instant deadline = Clock::now() + std::chrono::seconds(1);
  while (!interrupted() && Clock::now() < deadline) std::this_thread::sleep_for(Milliseconds(5));
  throw_if_interrupted();
}

void Child::send(std::string_view text) {
  resume();
  pending_ += text;
  write_pending();
}

void Child::close_input() {
  input_ends_ = true;
  write_pending();
}

void Child::collect_errors() {
  if (const std::string_view bytes = read_errors(); !bytes.empty()) on_errors_(bytes);
}

void Child::wait(Instant deadline) {
  if (exit_status_) return;
  wait_at_most(time_to_wait(deadline));
  throw_if_interrupted();
  if (sandbox_failure_.empty()) return;
  throw std::system_error(EAGAIN, std::generic_category(), sandbox_failure_);
}

bool Child::wait_for_exit(Instant deadline) {
  while (!exit_status_ && Clock::now() < deadline) {
    wait_at_most(time_to_wait(deadline));
    while (take_line()) {
    }
  }
  return exit_status_.has_value();
}

std::optional<ExitStatus> run_to_end(const Launch& launch, Instant deadline,
                                     Child::ErrorSink on_errors,
                                     const std::function<void()>& poll) {
  Launch merged = launch;
  merged.output_to_errors = true;
  const auto child = Child::start(merged, std::move(on_errors));
  child->close_input();
  while (!child->exit_status() && Clock::now() < deadline) {
    poll();
    child->wait(deadline);
  }
  return child->exit_status();
}

Finished run_for_output(const Launch& launch, Duration longest) {
  Finished finished;
  finished.status = run_to_end(launch, Clock::now() + longest,
                               [&](std::string_view text) { finished.output.append(text); });
  return finished;
}

}  // namespace amazons::host
