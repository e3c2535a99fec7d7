// The board's games on the disk, a file for each. It keeps none in memory. Threads and servers may
// share it, but only the holder of a game's lock may write or remove that game.
#pragma once

#include <functional>
#include <string>

#include "os/files.hpp"
#include "os/locked_file.hpp"
#include "server/tables/stored_game.hpp"

namespace amazons::host {

struct LibraryEntry {
  std::string id;
  Duration age;
  std::optional<GameRecord> record = std::nullopt;
  std::string problem = {};  // Why it has no record.
};

class Library {
 public:
  // `on_change` is told of each file that has been written or removed.
  using ChangeListener = std::function<void(const fs::path& file)>;
  explicit Library(const fs::path& folder, ChangeListener on_change = [](const fs::path&) {});

  static std::string make_id();

  // Throws Conflict if another server has it.
  FolderLock lock(const std::string& id) const;
  // Throws a Refusal if there is no such game, and InputError if it is damaged.
  StoredGame read(const std::string& id) const;
  // Since it was last written.
  Duration age(const std::string& id) const;
  // A blank game is kept apart, and only for as long as a tab may still show it.
  void write(const std::string& id, std::string_view line, bool is_blank) const;
  // Unless a game has been added under that name before. It needs no lock.
  void add_once(std::string_view name, std::string_view line) const;
  void remove(const std::string& id) const;

  // The latest first, for as long as `visit` returns true. The first `skip` are not read.
  void for_each(std::size_t skip, const std::function<bool(const LibraryEntry&)>& visit) const;

 private:
  fs::path games_;
  fs::path blank_;
  ChangeListener on_change_;
};

// Whether each word is in its names, event, date, tags, comments, board or result, in any case.
bool matches(const GameRecord& record, std::string_view words);

}  // namespace amazons::host
