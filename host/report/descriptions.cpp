#include "report/descriptions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace amazons::host {

std::string describe_plan(const Plan& plan) {
  std::string text(plan.format->title);
  if (plan.tuning) {
    const std::string& name = plan.entries.front().name;
    text += " of " + excerpt(name.substr(0, name.size() - 1));  // Without its side's sign.
  } else if (!plan.rungs.empty()) {
    text += " of " + excerpt(plan.entries.back().name);
  } else if (!plan.format->is_contest) {
    text +=
        fmt::format(" of {} and {}", excerpt(plan.entries[0].name), excerpt(plan.entries[1].name));
  } else if (plan.format->gives_marks) {
    const std::size_t count =
        std::ranges::count(plan.entries, false, &Entry::dropped) - plan.opponents;
    text += fmt::format(" of {} against {}", count_of(count, "hand-in"),
                        count_of(plan.opponents, "opponent"));
  } else {
    text += fmt::format(" of {} players", std::ranges::count(plan.entries, false, &Entry::dropped));
  }
  if (plan.rounds > 0) text += " in " + count_of(plan.rounds, "round");
  return text + describe_terms(plan);
}

std::string describe_progress(const Run& run) {
  const std::size_t left = run.plan().sprt ? 0 : run.games_left();
  return fmt::format("{}: {}{}", describe_plan(run.plan()), count_of(run.results().count(), "game"),
                     left > 0 ? fmt::format(", {} still to play", left) : "");
}

std::string describe_terms(const Plan& plan) {
  std::string text;
  const Position& board = plan.board.position();
  if (!plan.openings.empty()) {
    text += " from " + count_of(plan.openings.size(), "opening");
  } else if (const auto name = name_of_start(board)) {
    text += fmt::format(" on {}", *name);
  } else {
    text += fmt::format(" from a {}x{} position", board.width(), board.height());
  }
  for (const auto& [key, value] : plan.limit_flags) text += fmt::format(", {} {}", key, value);
  return text + fmt::format("{}, seed {}", plan.sandbox ? ", sandboxed" : "", plan.seed);
}

std::string describe_sprt_model(SprtBounds bounds) {
  return fmt::format(
      "SPRT on logistic Elo over pairs: H0 {:g}, H1 {:g}, alpha = beta = 0.05, LLR "
      "bounds {:.2f} and {:.2f}",
      bounds.elo0, bounds.elo1, -kDecisiveLlr, kDecisiveLlr);
}

std::string name_with_student(const Entry& entry) {
  const std::string student = entry.hand_in ? entry.hand_in->student : "";
  if (student.empty() || student == entry.name) return entry.name;
  return fmt::format("{} ({})", student, entry.name);
}

std::string signed_elo(double elo) {
  const auto rounded = std::llrint(elo);  // A half goes to the even side, as with every figure.
  return rounded == 0 ? "0" : fmt::format("{:+}", rounded);
}

}  // namespace amazons::host
