#include "players/build/build.hpp"

#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/clock.hpp"
#include "os/locked_file.hpp"
#include "os/process/capped_log.hpp"
#include "os/process/child.hpp"
#include "players/changes/fingerprint.hpp"

namespace amazons::host {

namespace {

constexpr auto kLongestBuild = std::chrono::minutes(10);
constexpr std::size_t kOutputShown = 3000;  // Of its start: a compiler's first error matters most.
constexpr std::string_view kThroughShell =
    kOnWindows ? "put it into a .bat file" : "write: sh -c '...'";

void refuse_shell_syntax(const Words& command) {
  for (const std::string& word : command) {
    if (word == "&&" || word == "||" || word == "|" || word == ">" || word == ";") {
      throw InputError("its build command has '{}', but no shell runs it. For that, {}", word,
                       kThroughShell);
    }
  }
}

std::string advice_on(const PlayerSpec& spec, const std::string& account) {
  std::string advice = memory_advice(spec.limits.memory_mb, account);
  for (const std::string& word : spec.build) {
    if (word.find('*') != std::string::npos && word.find(' ') == std::string::npos) {
      return fmt::format("{} No shell expands its '*'; for that, {}", advice, kThroughShell);
    }
  }
  if (kOnWindows && account.find("Permission denied") != std::string::npos) {
    advice += " Windows cannot replace a bot while it plays. End its other match or board first.";
  }
  return advice;
}

// By contents, since a copy or an archive changes the files' times. The path is in it because what
// was built elsewhere may not run here.
std::string state_of_files(const PlayerSpec& spec) {
  Digest digest;
  digest.add(spec.base.string());
  digest.add(fingerprint_of(spec));
  for (const fs::path& file : code_in(spec.base, kDeepestSource))
    digest.add(read_start_of_file(file, kLargestCopy));
  return digest.text();
}

// Then no look at its folder can tell that nothing has changed.
bool may_read_elsewhere(const PlayerSpec& spec) {
  const auto leads_out = [](std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(std::min<std::size_t>(2, word.size()));
    return word.find("..") != std::string_view::npos || word.find("=/") != std::string_view::npos ||
           fs::path(word).has_root_path();
  };
  const auto is_link = [](const fs::path& path) { return fs::is_symlink(path); };
  return std::ranges::any_of(std::span(spec.build).subspan(1), leads_out) ||
         std::ranges::any_of(entries_of(spec.base), is_link);
}

}  // namespace

void run_build(const PlayerSpec& spec, const SandboxCopy* copy) {
  if (spec.build.empty()) return;
  refuse_shell_syntax(spec.build);
  Launch launch{spec.build, spec.base, {spec.limits.memory_mb}};
  if (copy != nullptr) {
    require_in_sandbox(spec.sandbox.value(), spec.build.front());
    launch = copy->confine_build(launch);
  }
  const FolderLock one_at_a_time(spec.base);
  const fs::path stamp = spec.base / ".amazons-built";
  const bool is_stamped = spec.builds_on_change && copy == nullptr && !may_read_elsewhere(spec);
  if (is_stamped && is_file(stamp) && read_start_of_file(stamp, kKiB) == state_of_files(spec))
    return;
  const std::string sources = is_stamped ? fingerprint_of(spec) : "";
  const std::string command = excerpt(join_words(spec.build), 300);
  CappedLog output;
  try {
    const auto status = run_to_end(launch, Clock::now() + kLongestBuild,
                                   [&](std::string_view text) { output.append(text); });
    if (status && status->ok()) {
      // A source that was saved during the build is not in what was built.
      if (is_stamped && sources == fingerprint_of(spec)) write_file(stamp, state_of_files(spec));
      return;
    }
    if (status) rule_out_shutdown(*status);
    const std::string said = indented(printable(trim(output.text().substr(0, kOutputShown))), 2);
    const std::string end = status ? status->describe() : "did not end in 10 minutes";
    throw InputError("its build command, {}, {}.{}{}{}", command, end, advice_on(spec, end + said),
                     said.empty() ? "" : "\n", said);
  } catch (const StartError& error) {
    throw InputError("its build command, {}, failed: {}", command, error.what());
  }
}

}  // namespace amazons::host
