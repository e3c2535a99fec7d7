// Prints a run's results, and writes its report.
#pragma once

#include "command_line/command_line.hpp"
#include "core/tournament/standings.hpp"
#include "os/console.hpp"

namespace amazons::host {

// Prints a line on stderr.
void say(const std::string& line);

// To be typed, as in "./run resume results/class".
std::string command_on(const Run& run, std::string_view command);

// To follow a `resume` that is suggested, since that knows of no gradebook.
std::string then_fill_gradebook(const Arguments& arguments, const Run& run);

// Refuses a gradebook or a file for Gradescope that does not fit, before anything is played.
void require_publishable(const Arguments& arguments, const Plan& plan);

void print_results(const Arguments& arguments, const Run& run, const Standings& standings,
                   const ByteSink& print = write_output);

// Also writes the report's files. Returns the exit status.
int publish(const Arguments& arguments, const Run& run, const ByteSink& print = write_output);

}  // namespace amazons::host
