#include "command_line/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "command_line/completion.hpp"
#include "command_line/man_page.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/console.hpp"
#include "os/interrupt.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

void print(std::string_view label, const std::string& text) {
  write_error(fmt::format("{}: {}\n", label, printable(trim(text))));
}

void declare(CLI::App& parser, const Parameter& parameter) {
  CLI::Option* option = nullptr;
  if (parameter.is_flag() && parameter.value.empty()) {
    option = parser.add_flag(parameter.name, parameter.help)->disable_flag_override();
  } else {
    option = parser.add_option(parameter.name, parameter.help)->type_name(parameter.value);
  }
  if (parameter.takes_many()) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (!parameter.is_flag()) option->expected(-1)->allow_extra_args();
  } else if (parameter.is_flag()) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }
  if (parameter.help.empty()) option->group("");
}

// CLI11 would refuse these too, but without a way out.
void check_words(const CommandLine& line, const Command& command, const CLI::App& parser,
                 const Arguments& arguments) {
  const std::string help = fmt::format("See '{} {} --help'.", line.program, command.name);
  std::vector<std::string> flags;
  for (const Parameter& parameter : command.parameters) flags.push_back(parameter.name);
  for (const std::string& word : parser.remaining()) {
    if (!word.starts_with('-')) {
      throw InputError("{} does not expect '{}'. Put a player or FEN that has spaces in quotes. {}",
                       command.name, excerpt(word), help);
    }
    const std::string flag = word.substr(0, word.find('='));
    throw InputError("{} has no flag {}.{} {}", command.name, excerpt(flag),
                     did_you_mean(flag, flags), help);
  }
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_required() && !arguments.has(parameter.name)) {
      throw InputError("{} needs {}. For example:\n{}", command.name, parameter.name,
                       indented(command.example, 2));
    }
  }
}

int run_command(const CommandLine& line, const Command& command, std::vector<std::string> words) {
  CLI::App parser(command.summary, line.program + " " + command.name);
  parser.allow_extras();
  parser.get_formatter()->column_width(28);
  parser.get_formatter()->label("REQUIRED", "");
  std::string last_positional;
  for (const Parameter& parameter : command.parameters) {
    declare(parser, parameter);
    if (!parameter.is_flag() && parameter.takes_many()) last_positional = parameter.name;
  }

  // What follows `--` is another program's, and must reach it untouched.
  const auto dashes = last_positional.empty() ? words.end() : std::ranges::find(words, "--");
  std::vector<std::string> ours(std::make_reverse_iterator(dashes), words.rend());
  try {
    parser.parse(ours);
  } catch (const CLI::CallForHelp&) {
    for (const Parameter& parameter : command.parameters) {
      parser.get_option(parameter.name)->required(parameter.is_required());
    }
    // Later versions of the library would break a long footer into lines.
    write_output(
        fmt::format("{}\n\nExample:\n{}\n", trim(parser.help()), indented(command.example, 2)));
    return kExitDone;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}. See '{} --help'.", error.what(), parser.get_name());
  }

  Arguments::Values values;
  for (const Parameter& parameter : command.parameters) {
    values[parameter.name] = parser.get_option(parameter.name)->reduced_results();
  }
  if (dashes != words.end()) {
    values[last_positional].insert(values[last_positional].end(), dashes + 1, words.end());
  }
  Words typed{command.name};
  typed.insert(typed.end(), words.begin(), words.end());
  const Arguments arguments(std::move(values), std::move(typed));
  check_words(line, command, parser, arguments);
  return command.run(arguments);
}

std::string overview(const CommandLine& line) {
  std::string text =
      fmt::format("{}\nUsage: {} COMMAND ...\n\nCommands:\n", line.summary, line.program);
  for (const Command& command : line.commands) {
    std::string_view summary = command.summary;
    text += fmt::format("  {:<12}{}\n", command.name, take_line(summary));
  }
  return text + fmt::format(
                    "\n'{0} COMMAND --help' says more, and '{0} --version' gives the "
                    "version.\n\nExample:\n{1}\n",
                    line.program, indented(line.example, 2));
}

}  // namespace

int dispatch(const CommandLine& line, Words words) {
  if (words.empty() && line.default_arguments) words = line.default_arguments();
  if (words.size() == 2 && words.front() == "help") words = {words.back(), "--help"};
  const std::string first = words.empty() ? "help" : words.front();
  if (first == "help" || first == "--help" || first == "-h") {
    write_output(overview(line));
    return kExitDone;
  }
  if (first == "--version") {
    write_output(fmt::format("{} {}\n", line.program, AMAZONS_VERSION));
    return kExitDone;
  }
  if (first == "--describe-for" && words.size() == 3) {  // For the build. It is not public.
    const std::map<std::string, std::string (*)(const CommandLine&)> writers{
        {"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}};
    write_file(words[2], writers.at(words[1])(line));
    return kExitDone;
  }
  std::vector<std::string> names;
  for (const Command& command : line.commands) {
    if (command.name == first) return run_command(line, command, {words.begin() + 1, words.end()});
    names.push_back(command.name);
  }
  throw InputError("there is no command '{}'.{} The command comes first: see '{} --help'.",
                   excerpt(first), did_you_mean(first, names), line.program);
}

std::optional<std::string> Arguments::find(const std::string& name) const {
  return has(name) ? std::optional(get(name)) : std::nullopt;
}

const std::vector<std::string>& Arguments::all(const std::string& name) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(name);
  return found == values_.end() ? none : found->second;
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t least,
                                               std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  return integer_between(name, get(name), least, most);
}

int run_command_line(const CommandLine& line, int count, char** words) {
  set_up_signals();
  reserve_output();
  try {
    return dispatch(line, program_arguments(count, words));
  } catch (const InputError& error) {
    print("error", error.what());
    return kExitBadInput;
  } catch (const std::exception& error) {
    print("error", error.what());
    return kExitFailed;
  } catch (const OutputClosed&) {
    return kExitFailed;
  } catch (const Interrupted&) {
    return kExitInterrupted;
  }
}

void print_note(const std::string& text) { print("note", text); }
void print_warning(const std::string& text) { print("warning", text); }

}  // namespace amazons::host
