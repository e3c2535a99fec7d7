#include "os/process/sandbox.hpp"

#include "core/base/errors.hpp"

namespace amazons::host {

namespace {

[[noreturn]] void refuse_sandbox() {
  throw InputError(
      "--sandbox needs Linux, and this host runs on Windows. Use a Linux machine for bots that you "
      "do not trust.");
}

}  // namespace

Launch confine(Launch /*launch*/, const Sandbox& /*sandbox*/, const fs::path& /*temporary*/,
               const std::vector<Mount>& /*mounts*/) {
  refuse_sandbox();
}

std::int64_t size_on_disk(const fs::path& /*folder*/) { refuse_sandbox(); }

std::vector<fs::path> own_libraries_out_of_sight() { return {}; }

void require_sandbox(const Sandbox& /*sandbox*/) { refuse_sandbox(); }

void require_in_sandbox(const Sandbox& /*sandbox*/, const std::string& /*program*/) {
  refuse_sandbox();
}

}  // namespace amazons::host
