#include "os/process/sandbox.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <future>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/process/child.hpp"
#include "os/process/linux/quota_watch.hpp"
#include "os/process/linux/system_call_filter.hpp"
#include "os/process/linux/view.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostBubblewrapWords = 9000;

// No --new-session: the bot has left the terminal already. The filter refuses System V IPC.
Words bubblewrap_with(const Words& rest) {
  Words words{"bwrap", "--unshare-user-try", "--unshare-pid", "--unshare-net", "--cap-drop",
              "ALL",   "--die-with-parent"};
  words.insert(words.end(), rest.begin(), rest.end());
  return words;
}

// Empty if it runs.
std::string failure_of_probe(const Launch& launch) try {
  const auto [status, output] = run_for_output(launch, std::chrono::minutes(1));
  if (!status) return "it did not end in a minute.";
  return status->ok() ? "" : fmt::format("it {}. {}", status->describe(), output.last_lines());
} catch (const StartError& error) {
  return error.what();
} catch (const std::system_error& error) {
  return error.what();
}

// The watch on the quota needs a moment to notice a runaway, so the system's limit stands just
// behind it. It is set inside, where only the bot's own processes count.
rlim_t most_processes_inside(const Quota& quota) {
  rlimit own{};
  ::getrlimit(RLIMIT_NPROC, &own);
  utsname system{};
  ::uname(&system);
  const bool counts_each_sandbox_alone = ::strverscmp(system.release, "5.14") >= 0;
  if (!quota.processes || !counts_each_sandbox_alone) return own.rlim_max;
  return std::min<rlim_t>(*quota.processes + quota.helpers + 1, own.rlim_max);
}

void wrap_in_bubblewrap(Launch& launch, const fs::path& home, const std::vector<fs::path>& paths) {
  Words words =
      bubblewrap_with({"--proc", "/proc", "--dev", "/dev", "--bind", home / "bot", "/bot", "--bind",
                       home / "tmp", "/tmp", "--bind", home / "tmp", "/dev/shm"});
  const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
  const auto pass = [&](const Words& option, std::string bytes) {
    launch.passed_files[words.size() + 1] = std::move(bytes);
    add(option);
  };
  pass({"--seccomp", "FD"}, bubblewrap_filter());
  pass({"--file", "FD", "/etc/passwd"},
       fmt::format("bot:x:{}:{}::/tmp:/bin/sh\n", ::getuid(), ::getgid()));
  pass({"--file", "FD", "/etc/group"}, fmt::format("bot:x:{}:\n", ::getgid()));
  std::set<fs::path> sealed{"/", "/dev", "/proc"};
  for (const fs::path& path : paths) {
    if (path.parent_path() != "/tmp" && is_inside(path, "/tmp")) {
      // Else the bot could put a link in the way of the next start's mount.
      const fs::path top = "/tmp" / *std::next(path.begin(), 2);
      if (sealed.insert(top).second) add({"--tmpfs", top});
    }
    std::error_code no_link;
    const fs::path target = fs::read_symlink(path, no_link);
    add({no_link ? "--ro-bind-try" : "--symlink", no_link ? path : target, path});
  }
  for (const fs::path& folder : sealed) add({"--remount-ro", folder});
  pass({"--json-status-fd", "FD"}, "");

  // Nothing that a bot controls may fail in bubblewrap itself, where the machine is blamed.
  const auto inside = [&](const std::string& word) {
    return replace_all(replace_all(word, (home / "bot").string(), "/bot"), (home / "tmp").string(),
                       "/tmp");
  };
  fs::permissions(home / "bot", fs::perms::owner_all, fs::perm_options::add);
  launch.quota.helpers += 2;  // bubblewrap has a process outside, and one inside.
  add({"--chdir", "/bot", "--", "prlimit",
       fmt::format("--nproc={}", most_processes_inside(launch.quota)), "--"});
  if (launch.folder != home / "bot") add({"env", "-C", inside(launch.folder)});
  for (const std::string& word : launch.words) words.push_back(inside(word));
  // It refuses such a command, and without its report that counts against the bot.
  if (words.size() > kMostBubblewrapWords) launch.passed_files.clear();
  launch.words = std::move(words);
}

}  // namespace

Sandbox::Sandbox(Terms terms) : terms_(std::move(terms)) {
  // It is made while the probe runs.
  auto coming_view = std::async(std::launch::async | std::launch::deferred, [this] {
    bubblewrap_filter();
    return make_view(terms_);
  });
  std::string no_bubblewrap = failure_of_probe(
      {bubblewrap_with({"--ro-bind", "/", "/", "--proc", "/proc", "/bin/true"}), "/"});
  View view = coming_view.get();
  visible_ = std::move(view.paths);
  environment_ = std::move(view.environment);
  environment_.insert({{"USER", "bot"},
                       {"LANG", "C.UTF-8"},
                       // These libraries would start a thread for each core of the machine.
                       {"OMP_NUM_THREADS", "1"},
                       {"OPENBLAS_NUM_THREADS", "1"},
                       {"MKL_NUM_THREADS", "1"},
                       // Otherwise .NET maps a file far beyond the limit on the size of one.
                       {"DOTNET_EnableWriteXorExecute", "0"},
                       {"DOTNET_NOLOGO", "1"},
                       // The search for leaks needs ptrace, which the filter refuses.
                       {"ASAN_OPTIONS", "detect_leaks=0"}});
  if (visible_.size() > kMostBubblewrapWords / 6) no_bubblewrap = "it cannot mount so many paths.";
  by_landlock_ = !no_bubblewrap.empty();
  if (!by_landlock_) return;
  const std::string no_landlock = failure_of_probe(
      {.words = {"/bin/true"}, .folder = "/", .confined = true, .landlock_readable = visible_});
  if (no_landlock.empty()) return;
  throw InputError(
      "the sandbox cannot be had on this machine.\n  bubblewrap: {}\n  Landlock: {}\nInstall "
      "bubblewrap and allow user namespaces, or use another machine. If you trust the bots, add "
      "--no-sandbox for a class, or else leave --sandbox out.",
      no_bubblewrap, no_landlock);
}

Launch Sandbox::confine(Launch launch, const fs::path& home, const fs::path& also_readable) const
    try {
  fs::create_directory(home / "tmp");
  Quota& quota = launch.quota;
  if (terms_.processes > 0) quota.processes = terms_.processes;
  if (terms_.disk_mb > 0) quota.disk_mb = terms_.disk_mb;
  quota.disk_folder = fs::canonical(home);
  quota.bytes_given = size_on_disk(quota.disk_folder);
  launch.confined = true;
  launch.variables = environment_;
  const fs::path temporary = by_landlock_ ? quota.disk_folder / "tmp" : "/tmp";
  launch.variables.insert({{"HOME", temporary}, {"TMPDIR", temporary}});
  if (!by_landlock_) {
    wrap_in_bubblewrap(launch, home, visible_);
    return launch;
  }
  // Java ignores TMPDIR, and Node stops at settings that it can see and not read.
  launch.variables.insert({{"JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=\"" + temporary.string() + '"'},
                           {"OPENSSL_CONF", "/dev/null"}});
  launch.landlock_readable = visible_;
  if (!also_readable.empty()) launch.landlock_readable.push_back(full_path(also_readable));
  return launch;
} catch (const std::system_error& error) {
  throw_as_machine_fault(error);
}

bool Sandbox::shows(const fs::path& file) const {
  const auto is_visible = [&](const fs::path& path) {
    return std::ranges::any_of(visible_, [&](const fs::path& top) { return is_inside(path, top); });
  };
  const fs::path found = file.has_parent_path() ? file : find_on_path(file).value_or(file);
  std::error_code missing;
  return is_visible(fs::canonical(found, missing)) && is_visible(full_path(found));
}

std::int64_t size_on_disk(const fs::path& folder) { return bytes_on_disk(folder.c_str()); }

}  // namespace amazons::host
