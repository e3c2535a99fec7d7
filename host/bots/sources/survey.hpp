// Reads the sources in a folder, to find its programs. Nothing is run.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "bots/sources/languages.hpp"

namespace amazons::host {

// At any depth, without links and without what is hidden or clutter.
std::vector<fs::path> files_under(const fs::path& folder);

// By its name, below `top`.
bool is_test(const fs::path& file, const fs::path& top);

inline constexpr std::size_t kMostSources = 5000;

class Survey {
 public:
  explicit Survey(fs::path folder);

  const std::vector<fs::path>& files() const { return files_; }
  const std::deque<SourceFile>& sources() const { return sources_; }
  bool is_cut() const { return is_cut_; }  // It has more sources than it has read.
  const SourceFile* find(const fs::path& path) const;

  // The sources that a program starts from. A test or a script that reads no input counts only if
  // there is nothing else.
  std::vector<const SourceFile*> programs() const;
  // A program that is neither of those.
  bool has_bot() const;

  // With the headers, and without other programs and the sources that are #included.
  std::vector<const SourceFile*> files_of(const SourceFile& main) const;

  // The nearest to the top of the Makefiles and CMakeLists.txt that have C or C++ under them.
  std::vector<fs::path> projects() const;

 private:
  // That the bot starts in a file. An aside is a second program in a compiled language's project.
  enum class Likelihood : std::uint8_t { none, test, reads_no_input, aside, bot };

  std::vector<const SourceFile*> imports_of(const SourceFile& main) const;
  Likelihood likelihood_of(const SourceFile& file) const;

  fs::path folder_;
  std::vector<fs::path> files_;
  std::vector<fs::path> project_folders_;
  std::deque<SourceFile> sources_;
  std::map<const SourceFile*, std::vector<const SourceFile*>> imports_;
  std::map<fs::path, const SourceFile*> by_path_;
  std::set<const SourceFile*> imported_;
  std::set<const SourceFile*> mains_;
  std::set<const SourceFile*> readers_;  // Of input.
  bool is_cut_ = false;
};

bool is_named_as_bot(const fs::path& file);
bool is_cmake_project(const fs::path& file);

}  // namespace amazons::host
