#include "os/process/linux/family.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <ctime>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/files.hpp"
#include "os/process/linux/folder_reader.hpp"

namespace amazons::host {

namespace {

// A process's folder in /proc.
class ProcessFolder {
 public:
  explicit ProcessFolder(pid_t id) : id_(id), folder_(path_of(id).data()) {}

  pid_t id() const { return id_; }
  int descriptor() const { return folder_.descriptor(); }

  // Numbered as in proc(5).
  std::array<std::int64_t, 18> stat() const {
    std::array<char, 512> buffer;
    std::string_view rest = folder_.read("stat", buffer);
    rest.remove_prefix(rest.rfind(')') + 1);  // The name may itself hold spaces and brackets.
    std::array<std::int64_t, 18> fields{};
    for (std::size_t i = 3; i < fields.size(); ++i) {
      fields[i] = parse_integer(take_word(rest)).value_or(0);
    }
    return fields;
  }

  // Of those lines in a file such as `status`. Nothing if it cannot be read.
  std::optional<std::int64_t> sum(const char* file,
                                  std::initializer_list<std::string_view> keys) const {
    std::array<char, 16 * kKiB> buffer;
    std::optional<std::int64_t> total;
    for (std::string_view text = folder_.read(file, buffer); !text.empty();) {
      std::string_view line = take_line(text);
      if (std::ranges::count(keys, take_word(line)) == 0) continue;
      total = total.value_or(0) + parse_integer(take_word(line)).value_or(0);
    }
    return total;
  }

  // What a file could give back, such as a library's code, is left out.
  std::int64_t memory_kb() const {
    return sum("status", {"RssAnon:", "RssShmem:", "VmSwap:"}).value_or(0);
  }

  // visit(id, folder)
  template <class Visit>
  void for_each_thread(Visit visit) const {
    FolderReader threads("task", folder_.descriptor());
    while (const char* const name = threads.next()) {
      visit(parse_integer(name).value_or(0), FolderReader(name, threads.descriptor()));
    }
  }

 private:
  static std::array<char, 32> path_of(pid_t id) {
    std::array<char, 32> path{"/proc/"};
    std::to_chars(std::ranges::find(path, '\0'), path.end(), id);
    return path;
  }

  pid_t id_;
  FolderReader folder_;
};

// Parents come first, so that a child that is reaped meanwhile is not counted in both. It goes on
// for as long as `visit` returns true.
template <class Visit>
void for_each_descendant(const ProcessFolder& ancestor, Visit visit) {
  constexpr std::size_t kMostDescendants = 8192;
  std::array<pid_t, kMostDescendants> queue;
  std::size_t size = 0;
  const auto add_children = [&](std::int64_t /*thread*/, const FolderReader& folder) {
    // The list comes in pieces, each of which ends with a space.
    const Descriptor list(::openat(folder.descriptor(), "children", O_RDONLY | O_CLOEXEC));
    std::array<char, 4 * kKiB> buffer;
    for (ssize_t count = 0; (count = ::read(list.get(), buffer.data(), buffer.size())) > 0;) {
      std::string_view rest(buffer.data(), static_cast<std::size_t>(count));
      while (const auto child = parse_integer(take_word(rest))) {
        if (size < queue.size()) queue[size++] = static_cast<pid_t>(*child);
      }
    }
  };
  ancestor.for_each_thread(add_children);
  for (std::size_t i = 0; i < size; ++i) {
    const ProcessFolder process(queue[i]);
    if (!visit(process)) return;
    process.for_each_thread(add_children);
  }
}

Duration cpu_of_reaped_children(const ProcessFolder& process) {
  const auto fields = process.stat();
  return Milliseconds((fields[16] + fields[17]) * 1000 / ::sysconf(_SC_CLK_TCK));
}

// The line has the call's number, and then its arguments in hexadecimal.
bool is_wait_for_input(std::string_view call, bool on_main_thread) {
  const std::int64_t number = parse_integer(take_word(call)).value_or(-1);
  std::array<std::string_view, 4> arguments;
  for (std::string_view& argument : arguments) argument = take_word(call);
  if (number == SYS_read || number == SYS_readv) return arguments[0] == "0x0";
  // So waits an event loop that has no timer left, as Node's does for the end of its input.
  bool is_event_loop = number == SYS_epoll_pwait;
#ifdef SYS_epoll_wait
  is_event_loop |= number == SYS_epoll_wait;
#endif
  return on_main_thread && is_event_loop && arguments[3].ends_with("ffffffff");
}

}  // namespace

void require_family_lists() {
  if (path_exists("/proc/thread-self/children")) return;
  throw InputError(
      "--memory, the sandbox and --clock cpu must see a bot's child processes, which this kernel "
      "does not list. Leave them out, or use a kernel with CONFIG_PROC_CHILDREN.");
}

Duration own_cpu(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(process, &clock) == 0) ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Duration cpu_besides_bot(pid_t supervisor, pid_t bot) {
  const ProcessFolder ancestor(supervisor);
  Duration cpu = cpu_of_reaped_children(ancestor);
  for_each_descendant(ancestor, [&](const ProcessFolder& process) {
    cpu += cpu_of_reaped_children(process);
    if (process.id() != bot) cpu += own_cpu(process.id());
    return true;
  });
  return cpu;
}

Footprint rough_footprint(pid_t supervisor, std::int64_t most_tasks) {
  Footprint footprint;
  for_each_descendant(ProcessFolder(supervisor), [&](const ProcessFolder& process) {
    footprint.tasks += process.sum("status", {"Threads:"}).value_or(0);
    footprint.memory_kb += process.memory_kb();
    return footprint.tasks <= most_tasks;
  });
  return footprint;
}

std::int64_t exact_memory_kb(pid_t supervisor) {
  std::int64_t total = 0;
  for_each_descendant(ProcessFolder(supervisor), [&](const ProcessFolder& process) {
    const auto share = process.sum("smaps_rollup", {"Pss_Anon:", "Pss_Shmem:"});
    total += share ? *share + process.sum("status", {"VmSwap:"}).value_or(0) : process.memory_kb();
    return true;
  });
  return total;
}

std::int64_t bytes_in_deleted_files(pid_t supervisor) {
  std::array<ino_t, 256> counted{};  // Several descriptors may hold one file.
  std::size_t next = 0;
  std::int64_t bytes = 0;
  for_each_descendant(ProcessFolder(supervisor), [&](const ProcessFolder& process) {
    FolderReader open_files("fd", process.descriptor());
    while (const char* const name = open_files.next()) {
      struct stat file{};
      if (::fstatat(open_files.descriptor(), name, &file, 0) != 0) continue;
      if (!S_ISREG(file.st_mode) || file.st_nlink > 0 ||
          std::ranges::count(counted, file.st_ino) > 0)
        continue;
      counted[next++ % counted.size()] = file.st_ino;
      bytes += file.st_blocks * 512;
    }
    return true;
  });
  return bytes;
}

bool any_waits_for_input(pid_t supervisor) {
  bool waits = false;
  for_each_descendant(ProcessFolder(supervisor), [&](const ProcessFolder& process) {
    process.for_each_thread([&](std::int64_t thread, const FolderReader& folder) {
      std::array<char, 256> buffer;
      waits |= is_wait_for_input(folder.read("syscall", buffer), thread == process.id());
    });
    return !waits;
  });
  return waits;
}

bool is_in_family(pid_t supervisor, pid_t target) {
  bool found = false;
  for_each_descendant(ProcessFolder(supervisor), [&](const ProcessFolder& process) {
    found = target < -1 && -::getpgid(process.id()) == target;
    process.for_each_thread([&](std::int64_t id, const FolderReader&) { found |= id == target; });
    return !found;
  });
  return found;
}

bool signal_family(pid_t supervisor, pid_t group, int signal, int most_rounds) {
  bool has_other_groups = false;
  // A process may get a new parent during a round, so they go on until two find the same ones.
  std::uint64_t seen = 0;
  for (int round = 0; round < most_rounds; ++round) {
    const std::uint64_t seen_before = std::exchange(seen, 0);
    pid_t last_group = 0;  // To signal a group for each of its members would take quadratic time.
    for_each_descendant(ProcessFolder(supervisor), [&](const ProcessFolder& process) {
      const pid_t its_group = ::getpgid(process.id());
      // Only a signal to the group passes to the child of a fork that is under way.
      if (its_group > 1 && its_group != supervisor && its_group != last_group) {
        ::kill(-its_group, signal);
        last_group = its_group;
      }
      ::kill(process.id(), signal);
      has_other_groups |= its_group != group;
      seen = seen * 1'000'003 + process.id() + its_group;
      return true;
    });
    if (seen == seen_before) break;
  }
  return has_other_groups;
}

// This must work on every kernel, so it looks at all processes.
void kill_children() {
  const pid_t self = ::getpid();
  FolderReader processes("/proc");
  while (const char* const name = processes.next()) {
    const auto id = static_cast<pid_t>(parse_integer(name).value_or(0));
    if (id == 0) continue;
    const auto fields = ProcessFolder(id).stat();
    if (fields[4] != self) continue;
    if (fields[5] != self) ::kill(static_cast<pid_t>(-fields[5]), SIGKILL);
    ::kill(id, SIGKILL);
  }
}

}  // namespace amazons::host
