// What one student is told of a grading. It names no other student.
#pragma once

#include <string>
#include <vector>

#include "core/tournament/grades.hpp"
#include "report/forfeits.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

class GradeLetters {
 public:
  GradeLetters(const Run& run, const Standings& standings);

  // The marks, what was guessed, any problem and the forfeits.
  std::string summary(const Grade& grade) const;
  // The first of them, each as a line that can be pasted onto the board.
  std::string lost_games(const Grade& grade);
  std::string lost_games_as_pgn(const Grade& grade);

  std::string result_of_mark(const Grade& grade, std::size_t mark) const;

 private:
  const Run& run_;
  std::vector<const Standing*> standings_;  // These three are by entry.
  std::vector<std::vector<ForfeitedGame>> forfeits_;
  std::vector<std::vector<const Result*>> losses_;
  GameFetcher games_;
};

// Gradescope's results.json, for a run of one hand-in.
std::string gradescope_json(const Run& run, const Standings& standings);

}  // namespace amazons::host
