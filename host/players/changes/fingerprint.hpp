// Tells whether a bot is still the one that a run began with.
#pragma once

#include <string>

#include "players/spec.hpp"

namespace amazons::host {

inline constexpr int kDeepestSource = 6;

// A source, or what a build makes of one, as against data.
bool is_code(const fs::path& file);
std::vector<fs::path> code_in(const fs::path& folder, int depth);

// Of its settings, the files that its command names, and the source and build files in its own
// folder. What a bot writes as it plays does not count.
std::string fingerprint_of(const PlayerSpec& spec);

bool is_of_first_release(const std::string& fingerprint);

// The fingerprint may be one that an earlier release stored.
bool has_fingerprint(const PlayerSpec& spec, const std::string& fingerprint);

}  // namespace amazons::host
