// Finds a command's files and its folder. Only a word with a slash, or an interpreter's script, is
// a path: any other reaches the bot as it was typed.
#pragma once

#include "bots/spec/spec.hpp"
#include "core/protocol/messages.hpp"
#include "os/file_list.hpp"

namespace amazons::host {

struct Program {
  // A path among the bot's files is relative, so that the words also work in a copy of them.
  Words words;
  fs::path folder;
  std::vector<fs::path> files = {};  // Those that the words name: the script first.
};

// A bot that can be started any number of times.
struct BuiltBot {
  PlayerSpec spec;
  Program program;
  fs::path files = {};  // Each process gets a copy of this folder. Empty if it runs in place.
  std::shared_ptr<const FileList> list = nullptr;  // Of those, so that none goes missing unseen.
  std::string guess = {};     // What was guessed of it, if it was built from its sources.
  std::string warnings = {};  // Of its compiler.
  Identity identity = {};     // Once a run has started it, to try it.
};

// Relative paths are tried from `dir`, then from `base`. With no `dir`, its first file decides the
// folder. `top` holds the bot's files, if they are more than that folder. Throws InputError.
Program locate_command(const Words& command, const fs::path& base,
                       const std::optional<fs::path>& dir, const fs::path& top = {});

// As that, for a bot that is about to be started.
Program locate_player(const PlayerSpec& spec, const fs::path& top = {});

// Where the path begins in a word of this command, as after the `=` of `--weights=./net.bin`.
std::optional<std::size_t> path_in(const Words& command, const std::string& word);

// An interpreter or one of the host's programs, which works only where it is installed.
bool is_tool(const fs::path& program);

// A compiler or an interpreter, so that to lack it is the fault of the machine and not a typo.
bool is_usual_tool(const std::string& name);

// Such as g++-12 or aarch64-linux-gnu-gcc, which finds its other parts by its own place.
bool is_toolchains_program(const fs::path& file);

// By the name of its program.
Runtime runtime_of(const Words& command);

// As in `python3 bot.py` and `./bot.sh`.
bool names_script(const Words& command);

// The name of the script that an interpreter runs, or else of the program.
std::string name_of_command(const Words& command);

}  // namespace amazons::host
