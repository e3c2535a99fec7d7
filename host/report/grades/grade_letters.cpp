#include "report/grades/grade_letters.hpp"

#include <fmt/format.h>
#include <span>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/records/formats/pgn.hpp"
#include "report/caveats.hpp"
#include "report/descriptions.hpp"
#include "report/grades/grade_tables.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLostGamesInLetter = 20;

}  // namespace

GradeLetters::GradeLetters(const Run& run, const Standings& standings)
    : run_(run),
      standings_(run.plan().entries.size()),
      forfeits_(forfeits_of(run, kForfeitsInFeedback)),
      losses_(standings_.size()),
      games_(run) {
  for (const Standing& player : standings.players) standings_[player.entry] = &player;
  run.results().for_each([&](std::size_t, const Result& result) {
    if (run.plan().entries[result.losing_entry()].can_start)
      losses_[result.losing_entry()].push_back(&result);
  });
}

std::string GradeLetters::result_of_mark(const Grade& grade, std::size_t mark) const {
  const Mark& terms = run_.plan().marks[mark];
  const MarkResult& result = grade.marks[mark];
  return fmt::format("won {} of {} against {}, and needed {}", result.wins,
                     count_of(result.games, "game"),
                     excerpt(run_.plan().entries[terms.opponent].name), terms.wins);
}

std::string GradeLetters::summary(const Grade& grade) const {
  const Plan& plan = run_.plan();
  const Entry& entry = plan.entries[grade.entry];
  const auto out_of = [](const std::optional<double>& points, double most) {
    return points ? fmt::format("{} of {} points", *points, most) : "not graded yet";
  };
  std::string text = excerpt(entry.name, 200);
  if (entry.hand_in && entry.hand_in->student != entry.name)
    text += ", " + excerpt(entry.hand_in->student, 200);
  if (entry.hand_in && entry.hand_in->is_late) text += " (late)";
  text += fmt::format(": {}\nPlayed{}\n\n", out_of(grade.points, most_points_of(plan)),
                      describe_terms(plan));
  for (std::size_t i = 0; i < plan.marks.size(); ++i) {
    text += fmt::format("{}: {}.", plan.marks[i].name,
                        out_of(grade.marks[i].points, plan.marks[i].points));
    text += entry.can_start ? fmt::format(" It {}.\n", result_of_mark(grade, i)) : "\n";
  }
  if (!entry.other_versions.empty()) text += '\n' + other_versions_of(entry) + '\n';
  if (!entry.guess.empty()) text += fmt::format("\nNote that {}\n", entry.guess);
  if (!entry.can_start)
    return printable(text + "\nIt could not play:\n" + indented(entry.problem.text(), 2) + '\n' +
                     account_of_warnings(entry));
  for (const std::string& caveat : caveats_on(plan, *standings_[grade.entry]))
    text += caveat + '\n';
  return printable(text +
                   account_of_faults(entry, *standings_[grade.entry], forfeits_[grade.entry]));
}

std::string GradeLetters::lost_games(const Grade& grade) {
  const std::vector<const Result*>& losses = losses_[grade.entry];
  if (losses.empty()) return "";
  std::string text = fmt::format(
      "\nIt lost {}.{} To replay one, copy its line of moves, and paste it onto the board of "
      "'amazons-host serve'.\n",
      count_of(losses.size(), "game"),
      losses.size() > kLostGamesInLetter ? " These are the first." : "");
  for (const Result* const result :
       std::span(losses).first(std::min(losses.size(), kLostGamesInLetter))) {
    const GameRecord record = games_.record(*result);
    const Position& start = record.game().start();
    text += fmt::format("\ngame {}, as {} against {}:\n{}", record.id,
                        to_string(opponent(result->winner)), excerpt(record.names[result->winner]),
                        name_or_fen(start));
    for (const Move move : record.game().moves()) text += ' ' + to_string(move);
    text += '\n';
  }
  return text;
}

std::string GradeLetters::lost_games_as_pgn(const Grade& grade) {
  std::string text;
  for (const Result* const result : losses_[grade.entry]) text += to_pgn(games_.record(*result));
  return text;
}

std::string gradescope_json(const Run& run, const Standings& standings) {
  const Grade grade = grades_of(run).front();
  GradeLetters letters(run, standings);
  std::vector<std::string> tests;
  for (const Mark& mark : run.plan().marks) {
    const std::size_t i = tests.size();
    const std::string output = run.plan().entries[grade.entry].can_start
                                   ? fmt::format("It {}.", letters.result_of_mark(grade, i))
                                   : "It could not play: " + printable(grade.problem.text());
    tests.push_back(fmt::format(
        R"({{"name":{},"score":{},"max_score":{},"output":{},"output_format":"text"}})",
        json_string(mark.name), grade.marks[i].points.value(), mark.points, json_string(output)));
  }
  return fmt::format("{{\"score\":{},\"output\":{},\"output_format\":\"text\",\"tests\":[\n{}]}}\n",
                     grade.points.value(),
                     json_string(letters.summary(grade) + letters.lost_games(grade)),
                     join(tests, ",\n"));
}

}  // namespace amazons::host
