// Confinement: no network, no hold on other processes, no rare system calls, and of the machine's
// files only the system's and the toolchains'.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "os/process/launch.hpp"

namespace amazons::host {

// Many threads may use one.
class Sandbox {
 public:
  struct Terms {
    std::vector<fs::path> readable = {};  // Besides the system and the toolchains on PATH.
    std::vector<fs::path> secret = {};    // Hidden even where they lie in something readable.
    std::int64_t processes = 0;           // Of each bot or build, as in Quota. Zero is no limit.
    std::int64_t disk_mb = 0;
    std::optional<std::chrono::minutes> longest_build = std::nullopt;
  };

  // Chooses bubblewrap if it works here, and else Landlock. Throws InputError with neither.
  explicit Sandbox(Terms terms);

  std::string_view name() const { return by_landlock_ ? "Landlock" : "bubblewrap"; }
  const Terms& terms() const { return terms_; }

  // It can write only to `home`/bot, which holds its files and its working folder, and to
  // `home`/tmp, which is made here. The launch's words are as seen from outside. `also_readable` is
  // where the bot was built: bubblewrap has no need of it, since there both folders are /bot.
  Launch confine(Launch launch, const fs::path& home, const fs::path& also_readable = {}) const;

  // Whether that file, or that program on PATH, can be seen inside. Links are followed.
  bool shows(const fs::path& file) const;

 private:
  Terms terms_;
  std::vector<fs::path> visible_;
  Environment environment_;
  bool by_landlock_ = false;
};

// As a quota counts it. Throws nothing.
std::int64_t size_on_disk(const fs::path& folder);

}  // namespace amazons::host
