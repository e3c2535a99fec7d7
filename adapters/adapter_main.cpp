#include "adapter_main.hpp"

#include "command_line/command_line.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/interrupt.hpp"
#include "os/machine_fault.hpp"
#include "os/system.hpp"
#include "players/start_player.hpp"
#include "players/stdio/uci_loop.hpp"

namespace amazons::adapters {

namespace {

using namespace host;

constexpr const char* kFromExample = "amazons-adapter from legacy -- python3 oldbot.py";

bool is_foreign_command(const PlayerKind& kind) { return kind.is_foreign && kind.is_a_command(); }
bool can_be_imitated(const PlayerKind& kind) { return kind.imitate != nullptr; }

[[noreturn]] void refuse_protocol(const Arguments& arguments, KindTest test) {
  throw InputError("PROTOCOL is '{}', but must be {}.", excerpt(arguments.get("PROTOCOL")),
                   one_of(kind_names(test)));
}

PlayerSpec read_spec(const Arguments& arguments, const PlayerKind& kind) {
  const Words& command = arguments.all("COMMAND");
  return {.name = name_of_command(command),
          .kind = &kind,
          .command = command,
          .base = fs::current_path()};
}

// The host also has plugins loaded here, which is not public: this program is much the smaller.
int run_from(const Arguments& arguments) try {
  InputLines input;
  const PlayerKind* const kind = find_kind(arguments.get("PROTOCOL"));
  if (kind == nullptr || kind->adapt == nullptr) refuse_protocol(arguments, is_foreign_command);
  if (kind->is_foreign) defer_interrupts();  // It has processes and files to tidy up.
  PlayerSpec spec = read_spec(arguments, *kind);
  if (const auto dir = arguments.find("--dir")) spec.dir = full_path(*dir);
  spec.limits.memory_mb =
      arguments.integer("--memory", 1, std::numeric_limits<std::int32_t>::max());
  spec.close_input = arguments.has("--close-input");
  spec.in_place = arguments.has("--in-place");
  if (!kind->is_library) {
    const Program program = locate_command(spec.command, spec.base, spec.dir);
    spec.command = program.words;
    spec.dir = spec.base = program.folder;
  }
  const BuiltBot built{spec, locate_player(spec)};
  uci_loop([&] { return kind->adapt(built); }, input);
  return kExitDone;
} catch (const std::system_error& error) {
  // The bot may have filled the disk itself, so the host looks into that case.
  if (!is_machine_fault(error.code()) || is_full_disk(error.code())) throw;
  write_error(fmt::format("error: {}\n", error.what()));
  return kExitMachineFault;
}

int run_to(const Arguments& arguments) {
  const PlayerKind* const kind = find_kind(arguments.get("PROTOCOL"));
  if (kind == nullptr || !can_be_imitated(*kind)) refuse_protocol(arguments, can_be_imitated);
  PlayerSpec spec = read_spec(arguments, kUciKind);
  spec.dir = spec.base;  // So that a player named on its command line is found as it is from here.
  if (const auto movetime = arguments.find("--movetime"))
    spec.limits.set("movetime", *movetime, "--movetime");
  kind->imitate(spec);
  return kExitDone;
}

Parameter protocol_parameter(KindTest test) {
  return {"PROTOCOL", "", one_of(kind_names(test)), Count::one, kind_names(test)};
}

Command from_command() {
  return {"from",
          "Make a foreign bot a stdio engine",
          {protocol_parameter(is_foreign_command),
           {"COMMAND", "", "The bot, after --", Count::at_least_one},
           {"--dir", "DIR", "The bot's folder"},
           {"--in-place", "", "Run a file bot in its folder, not in a copy"},
           {"--close-input", "", "For a Botzone bot that reads to the end of its input"},
           {"--memory", "MB", ""}},
          kFromExample,
          run_from};
}

Command to_command() {
  return {"to",
          "Make a stdio engine play as a foreign bot",
          {protocol_parameter(can_be_imitated),
           {"COMMAND", "", "The engine, after --", Count::at_least_one},
           {"--movetime", "MS", "The time to think (what the arena allows, or 1000)"}},
          "amazons-adapter to legacy --movetime 500 -- amazons-host engine mcts",
          run_to};
}

// The SAU Game Platform starts a program with no arguments. So a copy of this one that is named
// otrera.exe takes them from otrera.txt, in its own folder.
Words arguments_from_file() {
  const fs::path file = own_executable().replace_extension(".txt");
  if (!is_file(file)) return {};
  fs::current_path(file.parent_path());
  std::string text = read_file(file, 64 * kKiB);
  if (!is_utf8(text) || text.find('\0') != std::string::npos)
    throw InputError("{} is not UTF-8 text. Save it as UTF-8.", file.string());
  text = replace_all(replace_all(with_plain_line_ends(text), "\n", " "), kByteOrderMark, "");
  if (trim(text).empty())
    throw InputError("{} is empty. Write a line like: to sau -- amazons-host engine otrera",
                     file.string());
  return split_words(text);
}

}  // namespace

int adapter_main(int count, char** words) {
  const CommandLine line{
      .program = "amazons-adapter",
      .summary = "Translates between the stdio protocol and other ways of talking to a bot.",
      .example = kFromExample,
      .commands = {from_command(), to_command()},
      .default_arguments = arguments_from_file,
  };
  return run_command_line(line, count, words);
}

}  // namespace amazons::adapters
