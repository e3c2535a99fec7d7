// What match, tournament, resume and report do once their arguments are read.
#pragma once

#include "command_line/command_line.hpp"
#include "tournament/open_run.hpp"

namespace amazons::host {

// Each plays or submits the run, prints its results, and returns the exit status.
int conduct_new(const Arguments& arguments, RunRequest request);
int conduct_again(const Arguments& arguments, const fs::path& folder, const Amendments& amendments);

// Prints the results, and writes the report's files.
void publish(const Arguments& arguments, const Run& run);

// This program as the user can type it.
std::string own_command();

}  // namespace amazons::host
