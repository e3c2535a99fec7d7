// What match, tournament and resume do once their arguments are read.
#pragma once

#include "command_line/command_line.hpp"
#include "runner/open_run.hpp"

namespace amazons::host {

// Each plays or submits the run, prints its results, and returns the exit status.
int run_and_report(const Arguments& arguments, RunRequest request);
int resume_and_report(const Arguments& arguments, const fs::path& folder,
                      const EntryChanges& changes);

}  // namespace amazons::host
