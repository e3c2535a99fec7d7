#include "command_line/completion.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

std::string bash_cases(const Command& command) {
  std::string cases;
  Words flags{"--help"};
  Words positional;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.help.empty()) continue;
    if (parameter.is_flag()) flags.push_back(parameter.name);
    if (!parameter.is_flag() && positional.empty()) positional = parameter.suggestions;
    if (parameter.value.empty()) continue;
    cases += fmt::format("    {}\\ {}\\ *) words='{}' ;;\n", command.name, parameter.name,
                         join(parameter.suggestions, " "));
  }
  return fmt::format("{0}    {1}\\ *\\ -*) words='{2}' ;;\n    {1}\\ *) words='{3}' files=-f ;;\n",
                     cases, command.name, join(flags, " "), join(positional, " "));
}

std::string zsh_specification(const Parameter& parameter) {
  const std::string many = parameter.takes_many() ? "*" : "";
  const std::string action =
      parameter.suggestions.empty()
          ? "_files"
          : fmt::format("{{compadd {} {} _files}}", join(parameter.suggestions, " "),
                        parameter.is_flag() ? "||" : ";");
  if (!parameter.is_flag()) return fmt::format("{}:{}:{}", many, parameter.name, action);
  const std::string value =
      parameter.value.empty() ? "" : fmt::format(":{}:{}", parameter.value, action);
  return fmt::format("{}{}[{}]{}", many, parameter.name, escaped(parameter.help, ']'), value);
}

}  // namespace

std::string bash_completion(const CommandLine& line) {
  Words names;
  std::string cases;
  for (const Command& command : line.commands) {
    names.push_back(command.name);
    cases += bash_cases(command);
  }
  // With no word that fits, -o default offers the files.
  return fmt::format(R"sh(_{0}() {{
  local words= files=
  case "${{COMP_WORDS[1]}} $3 $2" in
{1}  esac
  ((COMP_CWORD > 1)) || words='{2} --help --version' files=
  mapfile -t COMPREPLY < <(compgen $files -W "$words" -- "$2")
}}
complete -o default -o filenames -F _{0} {0}
)sh",
                     line.program, cases, join(names, " "));
}

std::string zsh_completion(const CommandLine& line) {
  Words names;
  std::string cases;
  for (const Command& command : line.commands) {
    std::string_view summary = command.summary;
    names.push_back(fmt::format("{}:{}", command.name, take_line(summary)));
    Words specifications;
    for (const Parameter& parameter : command.parameters) {
      if (!parameter.help.empty()) specifications.push_back(zsh_specification(parameter));
    }
    cases += fmt::format("  {}) _arguments {} ;;\n", command.name, join_words(specifications));
  }
  return fmt::format(R"sh(#compdef {}
if ((CURRENT == 2)); then
  local -a names=({})
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     line.program, join_words(names), cases);
}

}  // namespace amazons::host
