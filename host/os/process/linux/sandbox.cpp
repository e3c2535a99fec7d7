#include "os/process/sandbox.hpp"

#include <fmt/format.h>
#include <link.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/clock.hpp"
#include "os/process/capped_log.hpp"
#include "os/process/child.hpp"
#include "os/process/linux/quota_watch.hpp"
#include "os/process/linux/system_call_filter.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

// Of /etc, only what compilers and interpreters need: the rest may hold passwords and keys.
std::vector<fs::path> system_paths() {
  std::vector<fs::path> paths{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};
  constexpr std::array kSettings{"alternatives", "ld.so.", "java", "python",
                                 "perl",         "mono",   "fpc",  "localtime"};
  for (const fs::path& path : entries_of("/etc")) {
    const std::string name = path.filename().string();
    if (std::ranges::any_of(kSettings,
                            [&](const char* start) { return name.starts_with(start); })) {
      paths.push_back(path);
    }
  }
  return paths;
}

std::vector<fs::path> visible_paths(const Sandbox& sandbox) {
  std::vector<fs::path> paths = system_paths();
  paths.insert(paths.end(), sandbox.readable.begin(), sandbox.readable.end());
  return paths;
}

bool is_inside_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return is_inside(path, folder); });
}

std::vector<std::string> search_path(const Sandbox& sandbox) {
  std::vector<std::string> folders;
  for (const fs::path& folder : folders_in_variable("PATH")) {
    if (is_inside_any(folder, sandbox.readable)) folders.push_back(folder);
  }
  folders.insert(folders.end(), {"/usr/local/bin", "/usr/bin", "/bin"});
  return folders;
}

// Covers each secret that a readable folder would show, such as a contest under /usr/local.
void hide_secrets(const Sandbox& sandbox, Words& words) {
  std::vector<fs::path> secrets = sandbox.secret;
  if (const auto home = home_folder()) secrets.push_back(full_path(*home));
  std::ranges::sort(secrets);
  const std::vector<fs::path> visible = visible_paths(sandbox);
  std::vector<fs::path> covered;
  for (const fs::path& secret : secrets) {
    if (!is_inside_any(secret, visible) || is_inside_any(secret, covered)) continue;
    if (is_folder(secret)) {
      words.insert(words.end(), {"--tmpfs", secret, "--remount-ro", secret});
      covered.push_back(secret);
    } else if (is_file(secret) && !is_inside_any(secret.parent_path(), {"/bin", "/usr/bin"})) {
      words.insert(words.end(), {"--ro-bind", "/dev/null", fs::canonical(secret)});
    }
  }
}

// The watch on the quota needs a moment to notice a runaway, so the system's limits stand just
// behind it. They are set inside, where only the bot's own processes count.
Words hard_limits(const Quota& quota) {
  Words words{"prlimit", "--core=0"};
  const auto add = [&](std::string_view flag, auto resource, std::int64_t wanted) {
    rlimit own{};
    ::getrlimit(resource, &own);
    words.push_back(fmt::format("{}={}", flag, std::min<rlim_t>(wanted, own.rlim_max)));
  };
  if (quota.disk_mb) add("--fsize", RLIMIT_FSIZE, quota.most_bytes() + std::int64_t{kMiB});
  utsname system{};
  ::uname(&system);
  const bool counts_each_sandbox_alone = ::strverscmp(system.release, "5.14") >= 0;
  if (quota.processes && counts_each_sandbox_alone) {
    add("--nproc", RLIMIT_NPROC, *quota.processes + quota.helpers + 1);
  }
  words.emplace_back("--");
  return words;
}

}  // namespace

std::int64_t size_on_disk(const fs::path& folder) { return bytes_on_disk(folder.c_str()); }

Launch confine(Launch launch, const Sandbox& sandbox, const fs::path& temporary,
               const std::vector<Mount>& mounts) {
  // No --new-session: the supervisor has left the terminal already, and the bot must stay in the
  // process group that is paused.
  Words words{"bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--clearenv"};
  Environment environment = launch.environment();
  environment.insert({{"PATH", join(search_path(sandbox), ":")},
                      {"HOME", "/tmp"},
                      {"USER", "bot"},
                      {"LANG", "C.UTF-8"},
                      // These libraries would start a thread for each core of the machine.
                      {"OMP_NUM_THREADS", "1"},
                      {"OPENBLAS_NUM_THREADS", "1"},
                      {"MKL_NUM_THREADS", "1"},
                      // The search for leaks needs ptrace, which the filter refuses.
                      {"ASAN_OPTIONS", "detect_leaks=0"}});
  for (const auto& [name, value] : environment)
    words.insert(words.end(), {"--setenv", name, value});
  words.insert(words.end(), {"--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev",  //
                             "--bind", temporary, "/tmp", "--bind", temporary, "/dev/shm"});
  for (const fs::path& path : visible_paths(sandbox)) {
    words.insert(words.end(), {"--ro-bind-try", path, path});
  }
  hide_secrets(sandbox, words);
  const auto pass = [&](const char* flag, std::string bytes) {
    words.insert(words.end(), {flag, "DESCRIPTOR"});
    launch.passed_files[words.size() - 1] = std::move(bytes);
  };
  pass("--seccomp", system_call_filter());
  pass("--ro-bind-data", fmt::format("bot:x:{}:{}::/tmp:/bin/sh\n", ::getuid(), ::getgid()));
  words.emplace_back("/etc/passwd");
  pass("--ro-bind-data", fmt::format("bot:x:{}:\n", ::getgid()));
  words.emplace_back("/etc/group");
  for (const Mount& mount : mounts) {
    words.insert(words.end(),
                 {mount.writable ? "--bind" : "--ro-bind", mount.source, mount.target});
  }
  words.insert(words.end(),
               {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", launch.folder, "--"});
  launch.quota.helpers += 2;  // bubblewrap has a process outside, and one inside.
  std::ranges::move(hard_limits(launch.quota), std::back_inserter(words));
  launch.words.insert(launch.words.begin(), words.begin(), words.end());
  launch.folder = "/";
  launch.confined = true;
  return launch;
}

std::vector<fs::path> own_libraries_out_of_sight() {
  std::vector<fs::path> libraries;
  const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
    static_cast<std::vector<fs::path>*>(list)->emplace_back(library->dlpi_name);
    return 0;
  };
  ::dl_iterate_phdr(add, &libraries);
  const std::vector<fs::path> visible = system_paths();
  std::erase_if(libraries, [&](const fs::path& library) {
    return !library.is_absolute() || is_inside_any(library, visible);
  });
  return libraries;
}

void require_sandbox(const Sandbox& sandbox) {
  if (!find_on_path("bwrap")) {
    throw InputError(
        "--sandbox needs bubblewrap, and bwrap is not on PATH. Install it: on Debian, "
        "apt install bubblewrap.");
  }
  CappedLog output;
  const auto status = run_to_end(
      confine({{"true"}, "/"}, {sandbox.readable}, fs::temp_directory_path(), {}),
      Clock::now() + std::chrono::minutes(1), [&](std::string_view text) { output.append(text); });
  if (status && status->ok()) return;
  throw InputError(
      "--sandbox cannot be had on this machine:\n{}\nIt needs user namespaces, which "
      "containers and some systems block. Allow them, or use another machine.\n"
      "On Ubuntu 24.04 and later, AppArmor blocks them. To allow them for bwrap alone, run:\n"
      "  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) {{ userns, }}' | "
      "sudo tee /etc/apparmor.d/bwrap\n"
      "  sudo apparmor_parser -r /etc/apparmor.d/bwrap",
      indented(output.last_lines(), 2));
}

void require_in_sandbox(const Sandbox& sandbox, const std::string& program) {
  const auto outside = find_on_path(program);
  if (fs::path(program).has_parent_path() || !outside) return;
  for (const std::string& folder : search_path(sandbox)) {
    const fs::path file = fs::path(folder) / program;
    if (is_file(file) && is_inside_any(fs::canonical(file), visible_paths(sandbox))) return;
  }
  throw InputError(
      "{} is {}, which the sandbox hides. Add --sandbox-read with the folder that it is "
      "installed in.",
      program, fs::canonical(*outside).string());
}

}  // namespace amazons::host
