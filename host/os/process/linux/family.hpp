// What /proc says of a supervisor's descendants. Nothing here allocates, so that the supervisor can
// use it too.
#pragma once

#include <sys/types.h>

#include <cstdint>

#include "core/base/time.hpp"

namespace amazons::host {

// Throws InputError if this kernel does not list a process's children.
void require_family_lists();

// Of all its threads. Zero once it has been reaped.
Duration own_cpu(pid_t process);

// Of all of them, living or dead, but for the bot's own threads.
Duration cpu_besides_bot(pid_t supervisor, pid_t bot);

struct Footprint {
  std::int64_t tasks = 0;  // Processes and threads.
  std::int64_t memory_kb = 0;
};

// Memory that several of them share counts for each. The count ends once it passes `most_tasks`.
Footprint rough_footprint(pid_t supervisor, std::int64_t most_tasks);

// Counts shared memory once, and takes far longer.
std::int64_t exact_memory_kb(pid_t supervisor);

// Of the files that they hold open and that no folder has any more.
std::int64_t bytes_in_deleted_files(pid_t supervisor);

// Whether one of them can go on only once something comes on its stdin.
bool any_waits_for_input(pid_t supervisor);

// Whether that thread is among theirs. A negative number stands for a process group.
bool is_in_family(pid_t supervisor, pid_t target);

// It reaches also those that are being started. True if one of them is outside that process group.
bool signal_family(pid_t supervisor, pid_t group, int signal, int most_rounds = 64);

// Kills each child of this process, with its process group.
void kill_children();

}  // namespace amazons::host
