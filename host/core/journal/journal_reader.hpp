// The one reader of journals, which decides which games count. A journal is JSON Lines: a header
// with the plan, a line for each game, and another header after each change of the entries. Damage
// is an InputError that names the file and the line.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/tournament/run.hpp"

namespace amazons::host {

// A last line with no line end counts unless it is torn: a host has not yet written all of it.
bool is_torn(std::string_view last_line);

// By its first bytes alone. It leaves the stream at its start, and says no if it cannot go back.
bool begins_with_header(std::istream& text);

// `name` is the file's, for messages. The games are not parsed.
void for_each_header(std::istream& text, const std::string& name,
                     const std::function<void(Plan)>& visit);

// Enough to tell a copy of a journal from another shard. What is damaged is left empty.
struct JournalStart {
  std::string run_id = {};
  std::set<std::size_t> first_games = {};  // By id. Several, since one may have been deleted.
};
JournalStart read_start_of_journal(std::istream& text);
bool has_any_game(std::istream& text, const std::set<std::size_t>& ids);

// How far a journal has been read.
struct JournalCursor {
  std::uint64_t offset = 0;
  std::size_t lines = 0;
  bool past_header = false;
  std::string last_line = {};  // The bytes just before the offset, without a line end.
  std::uint64_t last_line_offset = 0;

  // False if the journal has been rewritten since.
  bool holds_in(std::istream& text) const;
};

class JournalReader {
 public:
  // The plan is the latest revision, which says which games are void.
  JournalReader(fs::path folder, Plan plan);

  Run& run() { return run_; }
  const Run& run() const { return run_; }

  // Adds the games that count to the run, from the cursor on, for about `most_bytes`. It stops and
  // returns false at the header of a later revision or of another run.
  bool read(std::istream& text, const fs::path& file, const std::string& name,
            JournalCursor& cursor, std::uint64_t most_bytes = UINT64_MAX);

  // For a journal that is read as a file of games, where it may be only an extract and need not fit
  // the schedule. The games must come in the order of their ids. True if this one counts.
  bool take(const GameRecord& game);

 private:
  std::optional<BySide<std::size_t>> entries_of(const GameRecord& game) const;
  bool is_void(const GameRecord& game, const BySide<std::size_t>& entries) const;
  std::optional<std::string> why_misplaced(const GameRecord& game,
                                           const BySide<std::size_t>& entries);
  void add(const GameRecord& game, const fs::path& file, std::uint64_t offset);

  Run run_;
  std::map<std::string, std::size_t> entries_;
};

}  // namespace amazons::host
