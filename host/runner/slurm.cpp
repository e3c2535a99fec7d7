#include "runner/slurm.hpp"

#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/process/capped_log.hpp"
#include "os/process/child.hpp"
#include "os/system.hpp"

namespace amazons::host {

void require_slurm() {
  if (kOnWindows) {
    throw InputError(
        "--slurm needs Linux, and this host runs on Windows. Run this on the cluster, or use "
        "--shard.");
  }
  if (find_on_path("sbatch")) return;
  throw InputError(
      "--slurm needs sbatch, which is not on PATH. Run this on the cluster, or use --shard.");
}

std::string submit_to_slurm(const fs::path& folder, const Plan& plan, std::size_t cores_per_task) {
  // The script opens its own log: Slurm would expand a % in the folder's name.
  write_file(folder / "slurm.sh",
             fmt::format("#!/bin/sh\n"
                         "#SBATCH --job-name=amazons\n"
                         "#SBATCH --array=0-{0}\n"
                         "#SBATCH --cpus-per-task={1}\n"
                         "#SBATCH --requeue\n"
                         "#SBATCH --output=/dev/null\n"
                         "exec >>\"slurm-$SLURM_ARRAY_TASK_ID.log\" 2>&1\n"
                         "exec {2} resume {3} --shard \"$SLURM_ARRAY_TASK_ID/{4}\" "
                         "--concurrency \"${{SLURM_CPUS_PER_TASK:-1}}\"\n",
                         plan.shards - 1, cores_per_task, quote(own_executable().string()),
                         quote(folder.string()), plan.shards));
  CappedLog output;
  const auto status = run_to_end({{"sbatch", "--parsable", "slurm.sh"}, folder},
                                 Clock::now() + std::chrono::minutes(5),
                                 [&](std::string_view text) { output.append(text); });
  const std::string said = output.last_lines();
  if (status && status->ok()) {
    const std::string job = said.substr(said.rfind('\n') + 1);
    return job.substr(0, job.find(';'));
  }
  throw std::runtime_error(
      fmt::format("sbatch {}:\n{}\nTo try again: amazons-host resume {} --slurm {}",
                  status ? status->describe() : "did not answer", indented(said, 2),
                  quote(shown(folder)), plan.shards));
}

}  // namespace amazons::host
