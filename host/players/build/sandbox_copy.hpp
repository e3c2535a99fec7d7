#pragma once

#include "players/build/folder_copy.hpp"
#include "players/find/program.hpp"
#include "players/spec.hpp"

namespace amazons::host {

// What a sandboxed bot has of its files. It is built here, and each of its processes gets a copy of
// this in turn, so the user's folder is only ever read.
class SandboxCopy {
 public:
  // The spec must have a sandbox. Throws InputError.
  explicit SandboxCopy(const PlayerSpec& spec);

  // The spec, with its paths leading into the copy.
  const PlayerSpec& spec() const { return spec_; }

  // Those of its program as it was found outside the copy.
  const std::vector<std::string>& notes() const { return notes_; }

  // For messages, which should name the user's own files.
  std::string with_original_paths(const std::string& text) const;

  Launch confine_build(Launch launch) const;

  // Puts fresh files into `scratch`, which must last as long as the process.
  Launch confine_player(Launch launch, const fs::path& scratch) const;

 private:
  void copy_own_folder();
  void copy_named_files();
  bool is_secret(const fs::path& path) const;
  fs::path in_copy(const fs::path& original) const;
  Launch confine_to(Launch launch, const fs::path& scratch, std::vector<Mount> mounts) const;

  PlayerSpec spec_;
  ScratchFolder scratch_;
  fs::path original_;
  fs::path copy_;
  std::vector<fs::path> own_files_;
  std::vector<Mount> mounts_;
  std::vector<std::string> notes_;
};

}  // namespace amazons::host
