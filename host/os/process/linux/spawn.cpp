#include "os/process/linux/spawn.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cstring>
#include <utility>

#include "os/machine_fault.hpp"
#include "os/process/boost_process.hpp"
#include "os/process/linux/family.hpp"
#include "os/process/linux/supervisor.hpp"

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

Channel make_control_socket() {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()),
          "cannot make a socket for a player");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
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
  if (is_machine_fault(error)) {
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

Descriptor file_in_memory(const std::string& bytes) {
  constexpr const char* kAction = "cannot set up a sandbox";
  Descriptor file(checked(::memfd_create("amazons", MFD_CLOEXEC), kAction));
  if (!write_all(file.get(), bytes)) throw_system_error(kAction);
  ::lseek(file.get(), 0, SEEK_SET);
  return file;
}

}  // namespace

Spawned spawn(const Launch& launch) {
  if (launch.quota.limits_anything()) require_family_lists();
  const fs::path program = launch.program();
  Words words = launch.words;
  std::vector<Descriptor> passed;
  for (const auto& [index, bytes] : launch.passed_files) {
    words[index] = std::to_string(passed.emplace_back(file_in_memory(bytes)).get());
  }
  Channel input = make_pipe(Direction::to_child);
  Channel output = make_pipe(Direction::from_child);
  Channel errors = make_pipe(Direction::from_child);
  Channel control = make_control_socket();

  EnvironmentBlock environment(launch.environment());
  pid_t supervisor = -1;
  std::error_code error;
  bp::child child(
      bp::exe = program.string(), bp::args = Words(words.begin() + 1, words.end()), error,
      bp::extend::on_exec_setup =
          [&](auto& executor) {
            executor.env = environment.data();
            ::dup2(input.theirs.get(), STDIN_FILENO);
            ::dup2((launch.output_to_errors ? errors : output).theirs.get(), STDOUT_FILENO);
            ::dup2(errors.theirs.get(), STDERR_FILENO);
            fork_under_supervisor(control.theirs.get(), launch.quota);
            if (::chdir(launch.folder.c_str()) != 0) executor.exe = "";  // So that it fails.
            for (const Descriptor& file : passed) ::fcntl(file.get(), F_SETFD, 0);
          },
      bp::extend::on_error = [&](auto& executor,
                                 const std::error_code&) { supervisor = executor.pid; });
  if (!error) supervisor = child.id();
  child.detach();

  control.theirs.close();
  pid_t bot = -1;
  while (supervisor > 0 && ::read(control.ours.get(), &bot, sizeof bot) < 0 && errno == EINTR) {
  }
  if (error || bot < 0) {
    if (supervisor > 0) reap(supervisor);
    explain_failure(program, error ? error : std::error_code(EAGAIN, std::generic_category()));
  }
  return {.supervisor = supervisor,
          .bot = bot,
          .input = std::move(input.ours),
          .output = std::move(output.ours),
          .errors = std::move(errors.ours),
          .control = std::move(control.ours)};
}

void reap(pid_t supervisor) {
  while (::waitpid(supervisor, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace amazons::host
