// Tells whether a bot is still the one that a run began with.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "players/spec.hpp"

namespace amazons::host {

// FNV-1a. Journals store it, so it may never change.
class Digest {
 public:
  void add(std::string_view bytes);
  std::uint64_t value() const { return value_; }
  std::string text() const;

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

// Of its settings, the files that its commands name, and the source files in its own folder. What a
// bot writes as it plays does not count.
std::string fingerprint_of(const PlayerSpec& spec);

}  // namespace amazons::host
