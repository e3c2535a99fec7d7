#include "os/locked_file.hpp"

#include <thread>

#include "core/base/time.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

void FolderLock::wait_for(const fs::path& folder, const std::function<void()>& poll) {
  while (true) {
    // Sleeping first lets in whoever is waiting, before the one who has just let go.
    std::this_thread::sleep_for(Milliseconds(10));
    throw_if_interrupted();
    if (try_lock(folder)) return;
    poll();
  }
}

}  // namespace amazons::host
