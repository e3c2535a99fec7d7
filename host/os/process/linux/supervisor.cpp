// This runs in a fork of a threaded program, so it may not allocate or take a lock.
#include "os/process/linux/supervisor.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fcntl.h>
#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>

#include "core/base/text.hpp"
#include "core/base/time.hpp"
#include "os/process/linux/family.hpp"
#include "os/process/linux/folder_reader.hpp"

namespace amazons::host {

namespace {

// A bot that has lost its host sees the end of its input, and gets this long to tidy up.
constexpr Milliseconds kGrace{250};

class Supervisor {
 public:
  Supervisor(int control, pid_t bot, const Quota& quota, const Landlock* landlock)
      : control_(control), bot_(bot), quota_(quota), landlock_(landlock) {
    ::sigemptyset(&child_signal_);
    ::sigaddset(&child_signal_, SIGCHLD);
  }

  [[noreturn]] void run() {
    ::send(control_, &bot_, sizeof bot_, MSG_NOSIGNAL);
    watch();
    ::kill(-bot_, SIGKILL);
    if (!bot_ended_) ::kill(bot_, SIGKILL);
    while (!bot_ended_ && reap(0) > 0) {
    }
    kill_orphans();
    if (report_.excess == Excess::none) report_.excess = quota_.look_at_disk();
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      report_.cpu_microseconds += time.tv_sec * 1'000'000 + time.tv_usec;
    }
    ::send(control_, &report_, sizeof report_, MSG_NOSIGNAL);
    ::_exit(0);
  }

 private:
  // Returns when the bot has ended or must be ended.
  void watch() {
    std::array<pollfd, 3> watched{{{::signalfd(-1, &child_signal_, 0), POLLIN, 0},
                                   {control_, POLLIN, 0},
                                   {landlock_ ? landlock_->requests() : -1, POLLIN, 0}}};
    auto& [children, host, requests] = watched;
    using std::chrono::steady_clock;
    auto deadline = steady_clock::time_point::max();
    while (!bot_ended_ && steady_clock::now() < deadline) {
      report_.excess = quota_.look();
      if (report_.excess != Excess::none) return;
      ::poll(watched.data(), watched.size(), host.fd < 0 ? 10 : quota_.milliseconds_to_next_look());
      if ((requests.revents & POLLIN) != 0) landlock_->answer_request();
      if (signalfd_siginfo signal{}; children.revents != 0) {
        if (::read(children.fd, &signal, sizeof signal) < 0) return;
        while (reap(WNOHANG) > 0) {
        }
      }
      if (char order = 0; host.revents != 0) {
        if (::read(control_, &order, 1) == 1) return;
        host.fd = -1;
        deadline = steady_clock::now() + kGrace;
        ::kill(-bot_, SIGCONT);
        // More rounds would chase a bot that keeps forking, with nobody to watch its quota.
        signal_family(::getpid(), bot_, SIGCONT, 1);
      }
    }
  }

  pid_t reap(int flags) {
    int status = 0;
    const pid_t ended = ::waitpid(-1, &status, flags);
    if (ended == bot_) {
      bot_ended_ = true;
      report_.wait_status = status;
    }
    return ended;
  }

  // As a subreaper it inherits each descendant whose parent dies, even one that left the group.
  void kill_orphans() {
    for (pid_t ended = reap(WNOHANG); ended >= 0; ended = reap(WNOHANG)) {
      if (ended > 0) continue;
      signal_family(::getpid(), bot_, SIGKILL);
      constexpr timespec kPatience{0, 20'000'000};
      if (::sigtimedwait(&child_signal_, nullptr, &kPatience) < 0) kill_children();
    }
  }

  int control_;
  pid_t bot_;
  QuotaWatch quota_;
  const Landlock* landlock_;
  sigset_t child_signal_{};
  bool bot_ended_ = false;
  SupervisorReport report_;
};

// Closing them now would also close the pipe on which Boost reports a failed exec.
void close_others_on_exec() {
  if (::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return;
  // That call needs Linux 5.11, and some containers forbid it.
  FolderReader descriptors("/proc/self/fd");
  while (const char* const name = descriptors.next()) {
    const auto number = static_cast<int>(parse_integer(name).value_or(0));
    if (number >= 3) ::fcntl(number, F_SETFD, FD_CLOEXEC);
  }
}

void lower_limit(decltype(RLIMIT_CORE) resource, rlim_t most) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

}  // namespace

bool fork_under_supervisor(int control, const Launch& launch, const Landlock* landlock) {
  const Quota& quota = launch.quota;
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  ::setsid();  // Out of reach of Ctrl-C, which is for the host to act on.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  // The supervisor waits for the bot's exec, or it would count the host's memory as the bot's.
  // Under Landlock they share descriptors until then, so that it has the one for the requests.
  const int sharing = CLONE_VFORK | SIGCHLD | (landlock ? CLONE_FILES : 0);
  const auto bot = static_cast<pid_t>(::syscall(SYS_clone, sharing, 0, 0, 0, 0));
  if (bot < 0) ::_exit(1);
  if (bot > 0) {
    ::prctl(PR_SET_NAME, "bot-supervisor");  // `pkill amazons-host` must leave it to do its job.
    ::dup2(control, 0);
    const int kept = landlock ? landlock->requests() : 0;
    for (int number = 1; number < kept; ++number) ::close(number);
    ::closefrom(kept + 1);
    // Only root may do this, and only root's bots have no hard limit on their processes.
    if (quota.processes) ::setpriority(PRIO_PROCESS, 0, -20);
    Supervisor(0, bot, quota, landlock).run();
  }
  ::setsid();  // So that it cannot join the supervisor's group.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  close_others_on_exec();
  for (const int ignored : {SIGPIPE, SIGXFSZ}) ::signal(ignored, SIG_DFL);
  ::sigemptyset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  if (launch.confined) lower_limit(RLIMIT_CORE, 0);
  // The watch on the quota needs a moment to notice a runaway, so this stands just behind it.
  if (quota.disk_mb) lower_limit(RLIMIT_FSIZE, quota.most_bytes() + kMiB);
  return landlock == nullptr || landlock->enter();
}

}  // namespace amazons::host
