// A target may throw only InputError and Forfeit, and must read back whatever it writes.
#pragma once

#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "os/files.hpp"

namespace amazons::fuzz {

using Targets = std::map<std::string, std::function<void(std::string_view)>>;

void add_gradebook_targets(Targets& targets);
void add_hand_in_targets(Targets& targets);
void add_player_targets(Targets& targets);
void add_proof_targets(Targets& targets);
void add_record_targets(Targets& targets);
void add_server_targets(Targets& targets);
void add_weights_targets(Targets& targets);

// Private to this process, for parsers that read files.
const host::fs::path& scratch_folder();

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace amazons::fuzz
