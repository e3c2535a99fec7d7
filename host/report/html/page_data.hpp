// What the page of a run is told, in report.html and in the live view alike. ui/run/types.js
// describes it. It is private, and changes with the page.
#pragma once

#include <string>
#include <vector>

#include "report/forfeits.hpp"
#include "report/html/aliases.hpp"
#include "report/own_paths.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

class PageData {
 public:
  // A page that is published has nothing of what a hand-in or its compiler has printed.
  explicit PageData(const Run& run, bool is_published = false,
                    const std::string& anonymity_key = "");

  const Aliases& aliases() const { return aliases_; }

  // All are JSON.
  std::string summary(const Standings& named) const;
  std::string game(const Result& result);
  std::string game(const Result& result, GameRecord record) const;

  // The ids of the games that the summary links to, sorted.
  std::vector<std::size_t> listed_forfeits() const;

 private:
  Failure shown_failure(const Failure& failure, std::size_t entry) const;

  std::string player(const Standing& standing, const std::vector<std::uint32_t>& wins) const;

  const Run& run_;
  Aliases aliases_;
  bool is_published_;
  OwnPaths paths_;
  GameFetcher games_;
  std::vector<std::vector<ForfeitedGame>> forfeits_;
};

}  // namespace amazons::host
