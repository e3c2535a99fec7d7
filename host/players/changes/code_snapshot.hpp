// A run must play the code that was entered, though an author may rebuild or edit it meanwhile. So
// the code is copied aside. The bot plays from its own files for as long as they are untouched, and
// from the copy after that.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "players/build/folder_copy.hpp"
#include "players/prepared_player.hpp"

namespace amazons::host {

// Threads may share one.
class CodeSnapshot {
 public:
  // `was_sound` says that the player has passed its trial, so that its copy must too.
  CodeSnapshot(PreparedPlayer original, bool was_sound, NoteListener on_note);

  // Once true, it stays so.
  bool has_changed();

  // The player as it was entered. Throws an error that names it, if the copy cannot stand in.
  const PreparedPlayer& copy();

 private:
  struct Stamp {
    std::uintmax_t size;
    fs::file_time_type written;

    static Stamp of(const fs::path& file);
    friend bool operator==(Stamp, Stamp) = default;
  };

  void copy_code();
  fs::path mirrored(const fs::path& path) const;
  void link_all_else(const fs::path& folder) const;
  PreparedPlayer make_copy() const;

  PreparedPlayer original_;
  bool was_sound_;
  NoteListener on_note_;
  std::vector<std::pair<fs::path, Stamp>> files_;
  std::unique_ptr<ScratchFolder> mirror_;  // It stands for the root of the file system.
  std::atomic<bool> changed_ = false;
  std::mutex mutex_;
  std::optional<PreparedPlayer> copy_;
};

}  // namespace amazons::host
