#include "process/child.hpp"

#include <fmt/core.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "process/interrupt.hpp"
#include "process/line_buffer.hpp"
#include "process/process_table.hpp"
#include "process/spawn.hpp"
#include "process/warden.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kLongestWait{20};
constexpr Milliseconds kSurveyInterval{250};     // A survey reads the state of every process.
constexpr std::int64_t kSharedLibrariesMb = 32;  // They count as resident, in each process anew.
constexpr std::size_t kPipeCapacity = 64 * kKiB;

}  // namespace

std::string ExitStatus::describe() const {
  if (excessive_mb > 0) return fmt::format("was ended for using {} MB of memory", excessive_mb);
  if (signal == 0) return fmt::format("exited with status {}", code);
  const char* const name = ::sigabbrev_np(signal);
  if (name == nullptr) return fmt::format("was killed by signal {}", signal);
  return fmt::format("was killed by SIG{} ({})", name, ::sigdescr_np(signal));
}

class Child::Pipes {
 public:
  Pipes(const Launch& launch, ErrorSink on_errors)
      : on_errors_(std::move(on_errors)),
        memory_mb_(launch.memory_mb),
        confined_(launch.confined),
        events_(checked(::epoll_create1(EPOLL_CLOEXEC), "cannot watch a player")),
        process_(spawn(launch)) {
    for (const Descriptor* source : {&process_.output, &process_.errors, &process_.lifeline}) {
      watch(EPOLL_CTL_ADD, *source, EPOLLIN);
    }
  }

  ~Pipes() {
    order_kill();
    reap(process_.warden);
  }

  Pipes(const Pipes&) = delete;
  Pipes& operator=(const Pipes&) = delete;

 private:
  friend Child;

  void order_kill() const {
    ::send(process_.lifeline.get(), "k", 1, MSG_NOSIGNAL);
    ::kill(process_.warden, SIGCONT);  // In case its bot has stopped it.
  }

  void kill() {
    if (exit_status_) return;
    order_kill();
    read_report();
  }

  void set_paused(bool paused) {
    if (std::exchange(paused_, paused) == paused || exit_status_) return;
    ::kill(-process_.bot, paused ? SIGSTOP : SIGCONT);
  }

  void survey_if_due() {
    if (Clock::now() < last_survey_ + kSurveyInterval) return;
    family_ = survey_family(process_.warden, process_.bot);
    last_survey_ = Clock::now();
  }

  Duration cpu_time() {
    clockid_t clock = 0;
    timespec own{};
    if (exit_status_ || ::clock_getcpuclockid(process_.bot, &clock) != 0 ||
        ::clock_gettime(clock, &own) != 0) {
      return cpu_;
    }
    survey_if_due();
    return cpu_ = std::chrono::seconds(own.tv_sec) + std::chrono::nanoseconds(own.tv_nsec) +
                  family_.cpu_besides_bot;
  }

  // The system limits each process alone, so their sum is watched from here.
  void enforce_memory_limit() {
    if (!memory_mb_ || exit_status_) return;
    survey_if_due();
    if (family_.resident_mb <= *memory_mb_ + kSharedLibrariesMb) return;
    kill();
    exit_status_ = {.signal = SIGKILL, .excessive_mb = family_.resident_mb};
  }

  void watch(int operation, const Descriptor& descriptor, std::uint32_t kind) const {
    epoll_event event{.events = kind, .data = {.fd = descriptor.get()}};
    ::epoll_ctl(events_.get(), operation, descriptor.get(), &event);
  }

  // A fork on another thread may hold a copy, and then closing alone would not end the watch.
  void close(Descriptor& descriptor) const {
    watch(EPOLL_CTL_DEL, descriptor, 0);
    descriptor.close();
  }

  void write_pending() {
    const ssize_t count = ::write(process_.input.get(), pending_.data(), pending_.size());
    const bool broken = count < 0 && errno != EAGAIN && errno != EINTR;
    pending_.erase(0, broken ? pending_.size() : std::max<ssize_t>(count, 0));
    if (pending_.empty() == watching_input_) {
      watching_input_ = !watching_input_;
      watch(watching_input_ ? EPOLL_CTL_ADD : EPOLL_CTL_DEL, process_.input, EPOLLOUT);
    }
    close_input_if_done();
  }

  void close_input_if_done() {
    if (input_ends_ && pending_.empty() && process_.input) close(process_.input);
  }

  std::string_view read_from(Descriptor& source) {
    if (!source) return {};
    const ssize_t count = ::read(source.get(), block_.data(), block_.size());
    if (count == 0) close(source);
    return {block_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

  void read_errors() {
    if (const auto bytes = read_from(process_.errors); !bytes.empty()) on_errors_(bytes);
  }

  void read_report() {
    WardenReport report;
    ssize_t size = 0;
    do {
      size = ::read(process_.lifeline.get(), &report, sizeof report);
      // ECONNRESET only says that the warden ended with an order unread. Its report still follows.
    } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    if (size != sizeof report) {
      report.wait_status = SIGKILL;  // The warden was killed, and the bot dies with it.
      ::kill(-process_.bot, SIGKILL);
    }
    watch(EPOLL_CTL_DEL, process_.lifeline, 0);
    lines_.append(read_from(process_.output));
    lines_.finish();
    read_errors();
    cpu_ = std::max<Duration>(cpu_, std::chrono::microseconds(report.cpu_microseconds));
    exit_status_ = decode(report.wait_status);
  }

  ExitStatus decode(int status) const {
    if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
    // bubblewrap passes a signal on as a shell does.
    const int signal = WEXITSTATUS(status) - 128;
    if (confined_ && signal > 0 && signal < NSIG) return {.signal = signal};
    return {.code = WEXITSTATUS(status)};
  }

  void wait(Instant deadline) {
    if (exit_status_) return;
    const auto left = std::chrono::ceil<Milliseconds>(deadline - Clock::now());
    const auto timeout = std::clamp(left, Milliseconds(0), kLongestWait);
    std::array<epoll_event, 4> events{};
    const int count = ::epoll_wait(events_.get(), events.data(), events.size(),
                                   static_cast<int>(timeout.count()));
    for (int i = 0; i < count; ++i) {
      const int ready = events[i].data.fd;
      if (ready == process_.output.get()) {
        lines_.append(read_from(process_.output));
      } else if (ready == process_.errors.get()) {
        read_errors();
      } else if (ready == process_.input.get()) {
        write_pending();
      } else if (ready == process_.lifeline.get()) {
        read_report();
      }
    }
    enforce_memory_limit();
  }

  ErrorSink on_errors_;
  std::optional<std::int64_t> memory_mb_;
  bool confined_;
  Descriptor events_;
  Spawned process_;
  std::string pending_;
  bool watching_input_ = false;
  bool input_ends_ = false;
  bool paused_ = false;
  Instant last_survey_ = Clock::now();
  FamilyUsage family_;
  Duration cpu_{};
  LineBuffer lines_;
  std::optional<ExitStatus> exit_status_;
  std::array<char, kPipeCapacity> block_{};  // So one read empties a pipe.
};

Child::Child(const Launch& launch, ErrorSink on_errors)
    : pipes_(std::make_unique<Pipes>(launch, std::move(on_errors))) {}

Child::~Child() = default;

void Child::send(std::string_view text) {
  pipes_->set_paused(false);
  pipes_->pending_ += text;
  pipes_->write_pending();
}

void Child::close_input() {
  pipes_->input_ends_ = true;
  pipes_->close_input_if_done();
}

void Child::end_line() { pipes_->lines_.finish(); }
std::optional<std::string_view> Child::take_line() { return pipes_->lines_.take(); }
void Child::wait(Instant deadline) { pipes_->wait(deadline); }
void Child::pause() { pipes_->set_paused(true); }
void Child::kill() { pipes_->kill(); }
Duration Child::cpu_time() { return pipes_->cpu_time(); }
void Child::collect_errors() { pipes_->read_errors(); }
const std::optional<ExitStatus>& Child::exit_status() const { return pipes_->exit_status_; }
bool Child::output_closed() const { return !pipes_->process_.output; }
std::string_view Child::unfinished_line() const { return pipes_->lines_.unfinished_line(); }

bool Child::has_unread_input() const {
  int waiting = 0;
  ::ioctl(pipes_->process_.input.get(), FIONREAD, &waiting);
  return waiting > 0;
}

std::optional<ExitStatus> run_to_end(const Launch& launch, Instant deadline,
                                     Child::ErrorSink on_errors,
                                     const std::function<void()>& poll) {
  Launch merged = launch;
  merged.output_to_errors = true;
  Child child(merged, std::move(on_errors));
  child.close_input();
  while (!child.exit_status() && Clock::now() < deadline) {
    throw_if_interrupted();
    poll();
    child.wait(deadline);
  }
  return child.exit_status();
}

}  // namespace amazons::host
