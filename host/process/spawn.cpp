#include "process/spawn.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <boost/version.hpp>
#include <cstring>
#include <utility>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/search_path.hpp>
#include <boost/process/v1/start_dir.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
namespace bp = boost::process;
#endif

#include "process/warden.hpp"

namespace amazons::host {

namespace {

struct Channel {
  Descriptor ours;
  Descriptor theirs;
};

enum class Direction : bool { to_child, from_child };

// Close-on-exec from the start, or a spawn on another thread would inherit the ends.
Channel make_pipe(Direction direction) {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe for a player");
  if (direction == Direction::to_child) std::swap(ends[0], ends[1]);
  ::fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Channel make_lifeline() {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
          "cannot make a socket for a player");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

fs::path program_of(const Launch& launch) {
  const std::string& name = launch.words.front();
  if (name.find('/') != std::string::npos) return launch.folder / name;
  if (const auto found = find_on_path(name)) return *found;
  throw StartError(fmt::format("the program {} is not installed, or not on PATH.", name));
}

std::string cause_of(std::error_code error, const fs::path& program) {
  switch (error.value()) {
    case EACCES:
      return "it is not executable. Run chmod +x on it, or name its interpreter first";
    case ENOEXEC:
      return "it is not a program for this machine. If it is a script, name its interpreter first";
    case ENOENT:
      return is_file(program)
                 ? "the interpreter on its #! line is missing, or that line ends in CRLF"
                 : "there is no such file";
    default:
      return error.message();
  }
}

[[noreturn]] void explain_failure(const fs::path& program, std::error_code error) {
  // These would hit any program, so no player may lose a game by them.
  if (std::ranges::count(std::array{EAGAIN, EMFILE, ENFILE, ENOMEM}, error.value()) > 0) {
    throw std::system_error(error, "this machine cannot start another process");
  }
  throw StartError(
      fmt::format("{} cannot be started: {}.", shown(program), cause_of(error, program)));
}

// Built before the fork, after which nothing may be allocated.
class EnvironmentBlock {
 public:
  explicit EnvironmentBlock(const Environment& additions) {
    for (const auto& [name, value] : additions) added_.push_back(fmt::format("{}={}", name, value));
    for (std::string& variable : added_) variables_.push_back(variable.data());
    for (char** variable = ::environ; *variable != nullptr; ++variable) {
      const std::string name(*variable, std::strcspn(*variable, "="));
      if (!additions.contains(name)) variables_.push_back(*variable);
    }
    variables_.push_back(nullptr);
  }

  char** data() { return variables_.data(); }

 private:
  Words added_;
  std::vector<char*> variables_;
};

// Not RLIMIT_AS, under which Java and Node cannot start: they reserve far more than they use.
void limit_memory(std::int64_t megabytes) {
  const rlim_t bytes = static_cast<rlim_t>(megabytes) * kMiB;
  const rlimit limit{bytes, bytes};
  ::setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace

Environment Launch::environment() const {
  if (!memory_mb) return {};
  // Java sizes its heap by the machine's memory, and cannot see the limit.
  return {{"JAVA_TOOL_OPTIONS",
           fmt::format("-XX:MaxRAM={}m -XX:MaxRAMPercentage=50 -XX:ActiveProcessorCount=1",
                       *memory_mb)}};
}

Spawned spawn(const Launch& launch) {
  if (!is_folder(launch.folder)) {
    throw StartError(fmt::format("its folder, {}, is missing.", shown(launch.folder)));
  }
  const fs::path program = program_of(launch);
  Channel input = make_pipe(Direction::to_child);
  Channel output = make_pipe(Direction::from_child);
  Channel errors = make_pipe(Direction::from_child);
  Channel lifeline = make_lifeline();

  EnvironmentBlock environment(launch.environment());
  pid_t warden = -1;
  std::error_code error;
  bp::child child(
      bp::exe = program.string(), bp::args = Words(launch.words.begin() + 1, launch.words.end()),
      bp::start_dir = launch.folder.string(), error,
      bp::extend::on_exec_setup =
          [&](auto& executor) {
            executor.env = environment.data();
            ::dup2(input.theirs.get(), STDIN_FILENO);
            ::dup2((launch.output_to_errors ? errors : output).theirs.get(), STDOUT_FILENO);
            ::dup2(errors.theirs.get(), STDERR_FILENO);
            fork_under_warden(lifeline.theirs.get());
            if (launch.memory_mb) limit_memory(*launch.memory_mb);
          },
      bp::extend::on_error = [&](auto& executor,
                                 const std::error_code&) { warden = executor.pid; });
  if (!error) warden = child.id();
  child.detach();

  lifeline.theirs.close();
  pid_t bot = -1;
  while (warden > 0 && ::read(lifeline.ours.get(), &bot, sizeof bot) < 0 && errno == EINTR) {
  }
  if (error || bot < 0) {
    if (warden > 0) reap(warden);
    explain_failure(program, error ? error : std::error_code(EAGAIN, std::generic_category()));
  }
  return {.warden = warden,
          .bot = bot,
          .input = std::move(input.ours),
          .output = std::move(output.ours),
          .errors = std::move(errors.ours),
          .lifeline = std::move(lifeline.ours)};
}

void reap(pid_t warden) {
  while (::waitpid(warden, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<fs::path> find_on_path(const std::string& name) {
  const auto found = bp::search_path(name);
  if (found.empty() || !is_file(found.string())) return std::nullopt;
  return fs::absolute(found.string());
}

bool is_executable(const fs::path& file) { return ::access(file.c_str(), X_OK) == 0; }

fs::path own_executable() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

void allow_many_open_files() {
  constexpr rlim_t kEnough = 16384;  // Some programs are slow to start under a huge limit.
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, kEnough));
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(CPU_COUNT(&cores), 1) : 1;
}

}  // namespace amazons::host
