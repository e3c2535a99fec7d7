#pragma once

#include <optional>
#include <string>

#include "core/tournament/plan.hpp"

namespace amazons::host {

// Throws InputError if jobs cannot be submitted from here.
void require_slurm();

// Submits a job array with a task for each shard of the run in `folder`, and returns its id. A task
// resumes its shard, so a requeued one goes on where it stopped.
std::string submit_to_slurm(const fs::path& folder, const Plan& plan, std::size_t cores_per_task);

// Whether any of its tasks waits or runs. Throws if Slurm does not say.
bool is_in_slurm_queue(const std::string& job);

}  // namespace amazons::host
