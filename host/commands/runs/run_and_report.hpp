// What match, tournament, resume and report do once their arguments are read.
#pragma once

#include "command_line/command_line.hpp"
#include "os/console.hpp"
#include "runner/open_run.hpp"

namespace amazons::host {

// Each plays or submits the run, prints its results, and returns the exit status.
int run_and_report(const Arguments& arguments, RunRequest request);
int resume_and_report(const Arguments& arguments, const fs::path& folder,
                      const EntryChanges& changes);

// Prints the results, and writes the report's files. Returns the exit status.
int publish(const Arguments& arguments, const Run& run, const ByteSink& print = write_output);

}  // namespace amazons::host
