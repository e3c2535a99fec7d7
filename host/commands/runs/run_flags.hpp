// The flags that the commands of runs share.
#pragma once

#include <vector>

#include "bots/resolve/catalog.hpp"
#include "command_line/command_line.hpp"
#include "runner/open_run.hpp"

namespace amazons::host {

using Parameters = std::vector<Parameter>;

Parameters joined(std::initializer_list<Parameters> groups);
Parameters without(Parameters parameters, const Words& names);

// What players may spend and reach. The plan's entries must be set first.
Parameters limit_parameters();
void read_limits(const Arguments& arguments, const Catalog& catalog, Plan& plan);

// Which games are played. The plan's format and entries must be set first.
Parameters game_parameters(const std::string& games_help);
Parameter log_all_parameter();
void read_game_flags(const Arguments& arguments, RunRequest& request);

// What --format takes.
Words tournament_names();
const TournamentFormat* read_format(const Arguments& arguments);

Parameters gradebook_parameters();

// How and where they are played this time.
Parameter concurrency_parameter();
Parameters workload_parameters();
Workload read_workload(const Arguments& arguments);

// The N of --shard I/N or --slurm N.
std::optional<std::size_t> read_shard_count(const Arguments& arguments);

}  // namespace amazons::host
