#include "os/process/child.hpp"

#include <fmt/format.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "os/process/linux/process_table.hpp"
#include "os/process/linux/spawn.hpp"
#include "os/process/linux/supervisor.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kSurveyInterval{250};     // A survey reads the state of every process.
constexpr std::int64_t kSharedLibrariesMb = 32;  // They count as resident, in each process anew.
constexpr std::size_t kPipeCapacity = 64 * kKiB;

ExitStatus killed_by(int signal) {
  const char* const name = ::sigabbrev_np(signal);
  if (name == nullptr) return {.abnormal_end = fmt::format("was killed by signal {}", signal)};
  return {.abnormal_end = fmt::format("was killed by SIG{} ({})", name, ::sigdescr_np(signal)),
          .on_request = signal == SIGTERM || signal == SIGHUP || signal == SIGINT};
}

class WardedChild : public Child {
 public:
  WardedChild(const Launch& launch, ErrorSink on_errors)
      : Child(std::move(on_errors)),
        memory_mb_(launch.memory_mb),
        confined_(launch.confined),
        events_(checked(::epoll_create1(EPOLL_CLOEXEC), "cannot watch a player")),
        process_(spawn(launch)) {
    for (const Descriptor* source : {&process_.output, &process_.errors, &process_.control}) {
      watch(EPOLL_CTL_ADD, *source, EPOLLIN);
    }
  }

  ~WardedChild() override {
    order_kill();
    reap(process_.supervisor);
  }

  void pause() override { set_paused(true); }

  void kill() override {
    if (exit_status_) return;
    order_kill();
    read_report();
  }

  Duration cpu_time() override {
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

  bool output_closed() const override { return !process_.output; }

  bool has_unread_input() const override {
    int waiting = 0;
    ::ioctl(process_.input.get(), FIONREAD, &waiting);
    return waiting > 0;
  }

 private:
  void resume() override { set_paused(false); }
  std::string_view read_errors() override { return read_from(process_.errors); }

  void order_kill() const {
    ::send(process_.control.get(), "k", 1, MSG_NOSIGNAL);
    ::kill(process_.supervisor, SIGCONT);  // In case its bot has stopped it.
  }

  void set_paused(bool paused) {
    if (std::exchange(paused_, paused) == paused || exit_status_) return;
    ::kill(-process_.bot, paused ? SIGSTOP : SIGCONT);
  }

  void survey_if_due() {
    if (Clock::now() < last_survey_ + kSurveyInterval) return;
    family_ = survey_family(process_.supervisor, process_.bot);
    last_survey_ = Clock::now();
  }

  // The system limits each process alone, so their sum is watched from here.
  void enforce_memory_limit() {
    if (!memory_mb_ || exit_status_) return;
    survey_if_due();
    if (family_.resident_mb <= *memory_mb_ + kSharedLibrariesMb) return;
    kill();
    exit_status_ = {.abnormal_end =
                        fmt::format("was ended for using {} MB of memory", family_.resident_mb)};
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

  void write_pending() override {
    const ssize_t count = ::write(process_.input.get(), pending_.data(), pending_.size());
    const bool broken = count < 0 && errno != EAGAIN && errno != EINTR;
    pending_.erase(0, broken ? pending_.size() : std::max<ssize_t>(count, 0));
    if (pending_.empty() == watching_input_) {
      watching_input_ = !watching_input_;
      watch(watching_input_ ? EPOLL_CTL_ADD : EPOLL_CTL_DEL, process_.input, EPOLLOUT);
    }
    if (input_is_done() && process_.input) close(process_.input);
  }

  std::string_view read_from(Descriptor& source) {
    if (!source) return {};
    const ssize_t count = ::read(source.get(), block_.data(), block_.size());
    if (count == 0) close(source);
    return {block_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

  void read_report() {
    SupervisorReport report;
    ssize_t size = 0;
    do {
      size = ::read(process_.control.get(), &report, sizeof report);
      // ECONNRESET only says that the supervisor ended with an order unread. Its report still
      // follows.
    } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    if (size != sizeof report) {
      report.wait_status = SIGKILL;  // The supervisor was killed, and the bot dies with it.
      ::kill(-process_.bot, SIGKILL);
    }
    watch(EPOLL_CTL_DEL, process_.control, 0);
    lines_.append(read_from(process_.output));
    lines_.finish();
    collect_errors();
    cpu_ = std::max<Duration>(cpu_, std::chrono::microseconds(report.cpu_microseconds));
    exit_status_ = decode(report.wait_status);
  }

  ExitStatus decode(int status) const {
    if (WIFSIGNALED(status)) return killed_by(WTERMSIG(status));
    // bubblewrap passes a signal on as a shell does.
    const int signal = WEXITSTATUS(status) - 128;
    if (confined_ && signal > 0 && signal < NSIG) return killed_by(signal);
    return {.code = WEXITSTATUS(status)};
  }

  void wait_at_most(Milliseconds time) override {
    std::array<epoll_event, 4> events{};
    const int count =
        ::epoll_wait(events_.get(), events.data(), events.size(), static_cast<int>(time.count()));
    for (int i = 0; i < count; ++i) {
      const int ready = events[i].data.fd;
      if (ready == process_.output.get()) {
        lines_.append(read_from(process_.output));
      } else if (ready == process_.errors.get()) {
        collect_errors();
      } else if (ready == process_.input.get()) {
        write_pending();
      } else if (ready == process_.control.get()) {
        read_report();
      }
    }
    enforce_memory_limit();
  }

  std::optional<std::int64_t> memory_mb_;
  bool confined_;
  Descriptor events_;
  Spawned process_;
  bool watching_input_ = false;
  bool paused_ = false;
  Instant last_survey_ = Clock::now();
  FamilyUsage family_;
  Duration cpu_{};
  std::array<char, kPipeCapacity> block_{};  // So one read empties a pipe.
};

}  // namespace

std::unique_ptr<Child> Child::start(const Launch& launch, ErrorSink on_errors) {
  return std::make_unique<WardedChild>(launch, std::move(on_errors));
}

}  // namespace amazons::host
