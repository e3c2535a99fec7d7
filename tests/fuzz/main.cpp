// $FUZZ names the target. Without it, this lists them.
#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/game/outcome.hpp"
#include "os/folders.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

const host::fs::path& scratch_folder() {
  static const host::ScratchFolder folder;
  return folder.path();
}

namespace {

Targets::mapped_type chosen_target() {
  Targets targets;
  add_gradebook_targets(targets);
  add_hand_in_targets(targets);
  add_player_targets(targets);
  add_proof_targets(targets);
  add_record_targets(targets);
  add_server_targets(targets);
  add_weights_targets(targets);
  const char* const name = std::getenv("FUZZ");
  if (name != nullptr && targets.contains(name)) return targets[name];
  for (const auto& [known, _] : targets) fmt::print("{}\n", known);
  std::fflush(stdout);
  std::_Exit(name == nullptr ? 0 : 2);
}

Targets::mapped_type target;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  target = chosen_target();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    target({data, size});
  } catch (const host::InputError& error) {
    require(*error.what() != 0);
  } catch (const host::Forfeit& forfeit) {
    require(is_fault(forfeit.reason()));
  }
  return 0;
}

}  // namespace amazons::fuzz
