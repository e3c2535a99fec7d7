// What this program can learn of its machine and of how it was started. All text is UTF-8.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/words.hpp"
#include "os/files.hpp"

namespace amazons::host {

// Takes main's parameters, and leaves out the program's name.
Words program_arguments(int count, char** words);

// Empty if it is not set.
std::string environment_variable(const std::string& name);

// Of a list such as PATH.
std::vector<fs::path> folders_in_variable(const std::string& name);

std::optional<fs::path> home_folder();

// Where this user's data of one kind go: under an XDG variable, or else at `in_home`. On Windows it
// is under LOCALAPPDATA. The folder is not made. Nothing if there is no home.
std::optional<fs::path> user_folder(const std::string& variable, const fs::path& in_home);

// Where the board keeps its games and its keys.
inline std::optional<fs::path> data_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share");
}

// The present, in strftime's format.
std::string local_time(const char* format);

// Hexadecimal digits that nobody can guess.
std::string random_digits(std::size_t count);

// A bare name's place on PATH.
std::optional<fs::path> find_on_path(const std::string& name);

// The full path of the running program.
fs::path own_executable();

// On Linux each live player takes five descriptors, and the usual limit is 1024.
void allow_many_open_files();

// The shell's name for a limit that this process has inherited, and under which a sound compiler or
// bot may fail. Empty if there is none.
std::string_view low_system_limit();

// The cores that this process may use.
int usable_cores();

}  // namespace amazons::host
