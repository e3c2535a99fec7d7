// Sorts a class's files by student, and makes an entry of each student's. The files wait in a
// temporary folder until a run keeps them, in its hand-ins/ folder.
#pragma once

#include <string>
#include <vector>

#include "core/tournament/plan.hpp"
#include "runner/hand_ins/class_folder.hpp"
#include "runner/hand_ins/download_names.hpp"
#include "sources/build_player.hpp"

namespace amazons::host {

inline constexpr std::string_view kHandInsFolder = "hand-ins";

class Intake {
 public:
  // As the text of a defaults.toml.
  explicit Intake(std::string_view defaults);

  fs::path defaults_file() const;

  // What is wrong with a student's files is in that entry, and is not thrown. Throws InputError if
  // there is no entry at all.
  std::vector<Entry> take_class(const ClassFolder& folder, const std::vector<fs::path>& not_entries,
                                const NoteListener& on_note) const;
  Entry take_one(const fs::path& path) const;

  // Throws InputError if the run's folder has a hand-ins/ that is not the host's.
  void keep_defaults(const fs::path& run_folder) const;
  // Changes the entry's paths to lead there.
  void keep(Entry& entry, const fs::path& run_folder) const;

 private:
  struct Item {
    fs::path path;
    Owner owner;
    std::string problem;
  };

  static void undo_look_alikes(std::vector<Item>& items, const fs::path& folder);
  Entry take(const std::vector<Item>& items) const;
  static void gather_files(const std::vector<Item>& items, const fs::path& folder);

  ScratchFolder scratch_;
};

fs::path kept_defaults(const fs::path& run_folder);

// For a hand-in whose files are as this spec says.
BuildCache build_cache_of(const Entry& entry, const PlayerSpec& spec);

}  // namespace amazons::host
