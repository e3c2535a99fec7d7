#include "bots/build/run_build.hpp"

#include "bots/build/require_tool.hpp"
#include "bots/spec/program.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/clock.hpp"
#include "os/process/child.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr auto kLongestBuild = std::chrono::minutes(10);
constexpr std::size_t kOutputShown = 3000;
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

std::string advice_on(const Words& command) {
  for (const std::string& word : command) {
    if (word.find('*') != std::string::npos && word.find(' ') == std::string::npos)
      return fmt::format(" No shell expands its '*'; for that, {}", kThroughShell);
  }
  return "";
}

// From a little before the first line with that word, so that no flood before it can hide it.
std::string output_from(std::string_view word, const std::string& output) {
  const std::size_t found = output.find(word);
  if (found == std::string::npos) return "";
  const std::size_t start = found < kOutputShown / 2 ? 0 : output.rfind('\n', found) + 1;
  return printable(trim(output.substr(start, kOutputShown)));
}

}  // namespace

std::string run_build(const Words& command, const PlayerSpec& spec, const fs::path& home) {
  refuse_shell_syntax(command);
  const std::string& tool = command[command.front() == "env" && command.size() > 2 ? 2 : 0];
  if (!fs::path(tool).has_parent_path() && (is_usual_tool(tool) || find_on_path(tool)))
    require_tool(tool, spec);
  Launch launch{command, spec.base, {spec.limits.memory_mb}};
  if (spec.sandbox) launch = spec.sandbox->confine(launch, home);
  const std::string lead = "its build command, " + excerpt(join_words(command), 300);
  const auto longest =
      spec.sandbox ? spec.sandbox->terms().longest_build.value_or(kLongestBuild) : kLongestBuild;
  try {
    const auto [status, output] = run_for_output(launch, longest);
    if (status && status->ok()) return output_from("warning", output.text());
    if (status) rule_out_shutdown(*status);
    const std::string errors = output_from("error", output.text());
    const std::string end =
        status ? status->describe() : fmt::format("did not end in {} minutes", longest.count());
    throw InputError(Failure{fmt::format("{}, {}.{}", lead, end, advice_on(command)),
                             errors.empty() ? output_from("", output.text()) : errors});
  } catch (const StartError& error) {
    throw InputError("{}, failed: {}", lead, error.what());
  }
}

}  // namespace amazons::host
