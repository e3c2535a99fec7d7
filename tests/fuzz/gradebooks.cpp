// A teacher's export of Canvas's or Moodle's gradebook, and a league's roster.
#include "league/roster.hpp"
#include "report/grades/gradebook.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

using namespace host;

namespace {

void fill_gradebook(std::string_view text) {
  Plan plan{.marks = {{.points = 42.5}}};
  std::vector<Grade> grades;
  for (const HandIn& hand_in : {HandIn{"11", "Ada King"}, {"7", "Team 1"}, {"u13", "u13"}}) {
    grades.push_back({.entry = plan.entries.size(), .points = 12.5});
    plan.entries.push_back({.name = hand_in.id, .hand_in = hand_in});
  }
  const auto fill = [&](const std::string& bytes) {
    return filled_gradebook(bytes, std::nullopt, plan, grades, [](const std::string&) {});
  };
  const std::string filled = fill(std::string(text));
  require(fill(filled) == filled);
}

}  // namespace

void add_gradebook_targets(Targets& targets) {
  targets["gradebook"] = fill_gradebook;
  targets["roster"] = [](std::string_view text) {
    for (const Invitee& invitee : read_roster(std::string(text))) require(!invitee.name.empty());
  };
}

}  // namespace amazons::fuzz
