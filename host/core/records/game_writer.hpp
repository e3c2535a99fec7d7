// Writes a file of games, and says what its format could not keep.
#pragma once

#include <set>

#include "core/records/formats.hpp"

namespace amazons::host {

class GameWriter {
 public:
  // The format must be one that is written.
  explicit GameWriter(const RecordFormat& format) : format_(format), text_(format.before) {}

  void add(const GameRecord& record);

  // What has been written so far. A caller may print it and clear it.
  std::string& text() { return text_; }

  // Ends the file, and tells of each kind of loss once.
  std::string& finish(const NoteListener& on_note);

 private:
  const RecordFormat& format_;
  std::string text_;
  std::size_t games_ = 0;
  std::set<std::string> losses_;
  std::set<std::string> notes_;
};

}  // namespace amazons::host
