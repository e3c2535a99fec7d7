// The words that every kind of report has.
#pragma once

#include <string>

#include "core/tournament/run.hpp"

namespace amazons::host {

// "Round robin of 5 players on 10x10, movetime 100, seed 7"
std::string describe_plan(const Plan& plan);

// Its end: " on 10x10, movetime 100, seed 7"
std::string describe_terms(const Plan& plan);
// With the number of games played and left.
std::string describe_progress(const Run& run);
std::string describe_sprt_model(SprtBounds bounds);

// "Ada Lovelace (1815)" for a hand-in that goes by its ID.
std::string name_with_student(const Entry& entry);

// "+35", with no "-0".
std::string signed_elo(double elo);

}  // namespace amazons::host
