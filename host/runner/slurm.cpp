#include "runner/slurm.hpp"

#include "command_line/command_line.hpp"
#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "os/clock.hpp"
#include "os/process/child.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

// A core plays one game, of two players. Without a limit for each, any number would be a guess.
std::string memory_request(const Plan& plan) {
  constexpr std::int64_t kHostMb = 256;
  std::int64_t largest = 0;
  for (const Entry& entry : plan.entries) {
    if (entry.dropped || !entry.can_start) continue;
    const auto memory_mb = plan.limits_of(entry).memory_mb;
    if (!memory_mb) {
      print_note(
          "without --memory, the job gets the cluster's default memory, and Slurm may end it for "
          "using more.");
      return "";
    }
    largest = std::max(largest, *memory_mb);
  }
  return fmt::format("#SBATCH --mem-per-cpu={}M\n", 2 * largest + kHostMb);
}

}  // namespace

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
  write_file(folder / "slurm.sh",
             fmt::format("#!/bin/sh\n"
                         "#SBATCH --job-name=amazons\n"
                         "#SBATCH --array=0-{0}\n"
                         "#SBATCH --cpus-per-task={1}\n"
                         "{5}"
                         "#SBATCH --requeue\n"
                         "#SBATCH --output=slurm-%a.log\n"
                         "#SBATCH --open-mode=append\n"
                         "exec {2} resume {3} --shard \"$SLURM_ARRAY_TASK_ID/{4}\" "
                         "--concurrency \"${{SLURM_CPUS_PER_TASK:-1}}\"\n",
                         plan.shards - 1, cores_per_task, quote(own_executable().string()),
                         quote(folder.string()), plan.shards, memory_request(plan)));
  // Slurm would expand a % in the folder's name too.
  const std::string log = replace_all(folder.string(), "%", "%%") + "/slurm-%a.log";
  const auto [status, output] = run_for_output(
      {{"sbatch", "--parsable", "--output=" + log, "slurm.sh"}, folder}, std::chrono::minutes(5));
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

// Asking for the job itself would fail alike once it is forgotten and while Slurm is down.
bool is_in_slurm_queue(const std::string& job) {
  std::string output = "\n";
  const auto status = run_to_end({{"squeue", "--me", "--noheader", "--format=%F"}, "/"},
                                 Clock::now() + std::chrono::minutes(1),
                                 [&](std::string_view text) { output += text; });
  if (status && status->ok()) return output.find('\n' + job + '\n') != std::string::npos;
  throw std::runtime_error(fmt::format(
      "squeue {}: {}", status ? status->describe() : "did not answer", excerpt(trim(output), 300)));
}

}  // namespace amazons::host
