// A contest file's keys stand in for the flags that the command line leaves out.
#pragma once

#include <optional>

#include "command_line/command_line.hpp"
#include "commands/runs/run_flags.hpp"
#include "runner/entries/field.hpp"

namespace amazons::host {

// --contest, --encoding and --no-sandbox.
Parameters contest_parameters();

class Contest {
 public:
  // That of --contest, or else `found`, or else none. `command` says which keys apply. Throws
  // InputError.
  Contest(const Arguments& typed, const Command& command, const Field& field,
          const std::optional<fs::path>& found, bool is_always_confined = false);

  const Arguments& arguments() const { return arguments_; }
  // Null if there is none.
  const ContestFile* file() const { return file_ ? &*file_ : nullptr; }
  std::optional<std::string> defaults() const { return file_ ? file_->defaults : std::nullopt; }

  // Gives the plan the file's marks, and their opponents as its first entries. Throws InputError.
  void enter_marks(const Catalog& catalog, Plan& plan) const;

  // Gives the plan its encoding, and says whether there is a file and what that names that is no
  // entry. Throws InputError.
  void bind(Plan& plan) const;

  // Runs something that reads the arguments. An error about one of the file's gets its line.
  void read(const std::function<void()>& reader) const;

 private:
  void take(const ContestFile::Flag& flag, const Parameter& parameter);

  Arguments arguments_;
  std::optional<ContestFile> file_;
  fs::path base_;  // Where its paths start.
  std::vector<const ContestFile::Flag*> taken_;
};

}  // namespace amazons::host
