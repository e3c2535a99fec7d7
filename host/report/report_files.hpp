#pragma once

#include "core/tournament/run.hpp"
#include "core/tournament/standings.hpp"

namespace amazons::host {

// report.html, standings.csv, crosstable.csv, games.pgn and feedback/, in the run's folder.
void write_report_files(const Run& run, const Standings& standings);

}  // namespace amazons::host
