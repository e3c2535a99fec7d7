// Where a league's runs are played: on this machine, or on its cluster.
#pragma once

#include "league/league.hpp"
#include "runner/open_run.hpp"

namespace amazons::host {

struct Venue {
  std::size_t concurrency = 1;  // On this machine, or in each of the cluster's tasks.
  std::optional<std::size_t> slurm_tasks = std::nullopt;

  // Plays what the run in that folder still needs. About once a second, and at the end, `on_games`
  // is given the run as far as it is on the disk.
  void play(League& league, const fs::path& folder,
            const std::function<void(const Run&)>& on_games) const;
};

}  // namespace amazons::host
