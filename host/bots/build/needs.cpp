#include "bots/build/needs.hpp"

#include <cctype>

#include "bots/build/require_tool.hpp"
#include "bots/build/run_build.hpp"
#include "bots/sources/survey.hpp"
#include "core/base/text.hpp"
#include "os/folders.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kMostProbes = 30;

using Needs = std::map<std::string, Need>;  // By what they are.
using NeedTest = std::function<bool(const Need&)>;

// A shell, `make`, Python or Node has not found it.
void require_tools_named_in(std::string_view errors, const PlayerSpec& spec) {
  const auto is_in_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '.' || c == '/' || c == '_' || c == '-';
  };
  const bool is_of_subprocess = has_any_of(errors, "subprocess.py");
  while (!errors.empty()) {
    std::string_view line = take_line(errors);
    std::size_t end =
        std::min({line.find(": not found"), line.find(": command not found"),
                  line.find(": No such file"), line.find("` not found"), line.find(" ENOENT")});
    if (is_of_subprocess && line.starts_with("FileNotFoundError")) end = line.size();
    if (end == std::string_view::npos) continue;
    line = line.substr(0, end);
    std::string last;
    for (; !line.empty(); take_while(line, std::not_fn(is_in_name)))
      last = take_while(line, is_in_name);
    // It may be one version of it, as in g++-14.
    if (last.find_first_of("./") == std::string::npos &&
        is_usual_tool(last.substr(0, last.find('-'))))
      require_tool(last, spec);
  }
}

void add_needs(const SourceFile& file, const fs::path& top, const NeedTest& counts, Needs& needs) {
  if (file.language->needs == nullptr) return;
  for (const Need& need : file.language->needs(file, top)) {
    if (counts(need) && needs.size() < kMostProbes) needs.emplace(need.what, need);
  }
}

Needs needs_shown_by(const Failure& failure, const fs::path& top) {
  const auto is_shown = [&](const Need& need) {
    return std::ranges::any_of(need.signs, [&](const std::string& sign) {
      return failure.errors.find(sign) != std::string::npos;
    });
  };
  Needs needs;
  const Survey survey(top);
  for (const SourceFile& file : survey.sources()) add_needs(file, top, is_shown, needs);
  return needs;
}

// Whoever reads it must see the bot's own errors too, in case it is mistaken.
void require_each(const Needs& needs, const PlayerSpec& spec, const fs::path& home,
                  const std::string& errors) {
  for (const auto& [what, need] : needs) {
    try {
      if (!need.probe.empty()) {
        run_build(need.probe, spec, home);
        continue;
      }
    } catch (const InputError& error) {
      if (error.failure().culprit == Culprit::machine) throw;
    }
    throw InputError(Failure{"it needs " + what, errors, Culprit::machine});
  }
}

void require_in_copy(Needs needs, const BuiltBot& built, const std::string& errors) {
  if (needs.empty()) return;
  // It may name another interpreter than the usual one, such as pypy3.
  const Words& words = built.program.words;
  for (auto& [what, need] : needs) {
    if (!need.probe.empty() && words.size() > 1 &&
        runtime_of(need.probe) == runtime_of({words.front()}) && is_usual_tool(words.front()))
      need.probe.front() = words.front();
  }
  const ScratchFolder home;
  built.list->copy(built.files, home.path() / "bot");
  PlayerSpec spec = built.spec;
  spec.base = moved(built.program.folder, built.files, home.path() / "bot");
  require_each(needs, spec, home.path(), errors);
}

}  // namespace

void rule_out_needs(const BuiltBot& built, const Failure& failure) {
  if (built.files.empty() || built.spec.bundled) return;
  require_tools_named_in(failure.errors, built.spec);
  require_in_copy(needs_shown_by(failure, built.files), built, failure.errors);
}

void rule_out_needs(const PlayerSpec& spec, const fs::path& home, const Failure& failure) {
  require_tools_named_in(failure.errors, spec);
  require_each(needs_shown_by(failure, home / "bot"), spec, home, failure.errors);
}

// A script that the bot does not use, such as one for plots, needs nothing.
void require_sure_needs(const BuiltBot& built) {
  if (built.files.empty() || built.program.files.empty() ||
      language_of(built.program.files.front()) == nullptr)
    return;
  const Survey survey(built.files);
  const SourceFile* const script = survey.find(built.program.files.front());
  if (script == nullptr) return;
  Needs needs;
  for (const SourceFile* const file : survey.files_of(*script))
    add_needs(*file, built.files, &Need::is_sure, needs);
  require_in_copy(needs, built, "");
}

}  // namespace amazons::host
