#include "command_line/man_page.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

// So that a command can be copied from the page, and no line is taken for a request.
std::string roff(std::string_view text) {
  std::string result = replace_all(replace_all(trim(text), "\\", "\\e"), "-", "\\-");
  result = replace_all(replace_all(result, "'", "\\(aq"), "~", "\\(ti");
  return replace_all(replace_all(result, "\n.", "\n\\&."), "\n\n", "\n.PP\n");
}

std::string describe_for_man(const CommandLine& line, const Command& command) {
  std::string heading = command.name;
  std::string parameters;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.help.empty()) continue;
    const std::string use = std::string(trim(parameter.name + ' ' + parameter.value));
    const std::string more = parameter.takes_many() ? "..." : "";
    if (parameter.is_required()) heading += fmt::format(" {}{}", use, more);
    if (!parameter.is_required() && !parameter.is_flag())
      heading += fmt::format(" [{}{}]", use, more);
    parameters += fmt::format(".TP\n.B {}\n{}\n", roff(use), roff(parameter.help));
  }
  return fmt::format(".SS {} {}\n{}\n{}.PP\n.EX\n{}\n.EE\n", roff(line.program), roff(heading),
                     roff(command.summary), parameters, roff(command.example));
}

}  // namespace

std::string man_page(const CommandLine& line) {
  std::string commands;
  for (const Command& command : line.commands) commands += describe_for_man(line, command);
  return fmt::format(R"(.TH {0} 1 "" "Amazons {1}" "Amazons"
.nh
.ad l
.SH NAME
{0} \- {2}
.SH SYNOPSIS
.B {0}
.I COMMAND
\&...
.SH COMMANDS
{3}.SH EXIT STATUS
0 if it is done, 1 if it failed, 2 for bad arguments or input, and 130 if it was interrupted.
{4}
.SH SEE ALSO
The manual, which starts at share/doc/amazons/README.md in the installed tree.
)",
                     roff(line.program), AMAZONS_VERSION, roff(line.summary), commands,
                     roff(line.own_exit_statuses));
}

}  // namespace amazons::host
