#include "report/grades/grade_tables.hpp"

#include <fmt/format.h>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "report/caveats.hpp"
#include "report/csv.hpp"
#include "report/descriptions.hpp"
#include "report/terminal/table.hpp"

namespace amazons::host {

namespace {

// A compiler's first error, or the end of a traceback, says more than the lines before it.
std::string gist_of(const Failure& problem) {
  if (problem.culprit == Culprit::machine) return excerpt(problem.cause, 300);
  const std::string text = problem.errors.empty() ? problem.cause : problem.errors;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (lower(line).find("error: ") != std::string_view::npos) return excerpt(line, 300);
  }
  return excerpt(problem.text(), 300);
}

std::string points_json(const std::optional<double>& points) {
  return points ? points_text(points) : "null";
}

}  // namespace

std::string points_text(const std::optional<double>& points) {
  return points ? fmt::format("{}", *points) : "";
}

std::string grades_table(const Run& run, const Standings& standings) {
  const Plan& plan = run.plan();
  std::vector<Row> rows{{"ID", "Name", ""}};
  for (const Mark& mark : plan.marks) rows[0].push_back(mark.name);
  rows[0].push_back("Points of " + points_text(most_points_of(plan)));
  std::string problems;
  for (const Grade& grade : grades_of(run)) {
    const Entry& entry = plan.entries[grade.entry];
    const HandIn hand_in = hand_in_of(entry);
    Row& row =
        rows.emplace_back(Row{entry.name, hand_in.student == entry.name ? "" : hand_in.student,
                              hand_in.is_late ? "late" : ""});
    for (const MarkResult& mark : grade.marks) {
      row.push_back(entry.can_start ? fmt::format("{}/{}: {}", mark.wins, mark.games,
                                                  mark.points ? points_text(mark.points) : "?")
                                    : "-");
    }
    row.push_back(grade.points ? points_text(grade.points) : "?");
    if (!grade.problem.empty())
      problems += fmt::format("{}: {}\n", excerpt(entry.name), gist_of(grade.problem));
  }
  std::string text = fmt::format("{}\n\n{}", describe_progress(run), format_table(rows, "<<<>"));
  if (!problems.empty()) text += '\n' + problems;
  if (const Words caveats = caveats_of(run, standings); !caveats.empty())
    text += '\n' + join(caveats, "\n") + '\n';
  return text;
}

std::string grades_csv(const Run& run) {
  const Plan& plan = run.plan();
  const auto has_versions = [](const Entry& entry) { return !entry.other_versions.empty(); };
  const bool shows_versions = std::ranges::any_of(plan.entries, has_versions);
  std::string text = std::string(kStartOfCsv) + "id,name,late";
  for (const Mark& mark : plan.marks) text += ',' + text_cell(mark.name);
  text += shows_versions ? ",total,problem,versions\r\n" : ",total,problem\r\n";
  for (const Grade& grade : grades_of(run)) {
    const Entry& entry = plan.entries[grade.entry];
    const HandIn hand_in = hand_in_of(entry);
    text +=
        fmt::format("{},{},{}", text_cell(entry.name), text_cell(hand_in.student), hand_in.is_late);
    for (const MarkResult& mark : grade.marks) text += ',' + points_text(mark.points);
    text +=
        fmt::format(",{},{}{}\r\n", points_text(grade.points), text_cell(gist_of(grade.problem)),
                    shows_versions ? ',' + text_cell(other_versions_of(entry)) : "");
  }
  return text;
}

std::string versions_json(const Entry& entry) {
  Words others;
  for (const Entry& other : entry.other_versions) {
    others.push_back(fmt::format(R"({{"version":{},"wins":{},"losses":{},"points":{}}})",
                                 other.version, other.wins, other.losses,
                                 points_json(other.points)));
  }
  return fmt::format(R"(,"version":{},"other_versions":[{}])", entry.version, join(others, ","));
}

std::string grades_json(const Run& run) {
  const Plan& plan = run.plan();
  std::vector<std::string> lines;
  for (const Grade& grade : grades_of(run)) {
    const Entry& entry = plan.entries[grade.entry];
    const HandIn hand_in = hand_in_of(entry);
    std::vector<std::string> marks;
    for (const MarkResult& mark : grade.marks) {
      marks.push_back(fmt::format(R"({{"name":{},"wins":{},"games":{},"points":{}}})",
                                  json_string(plan.marks[marks.size()].name), mark.wins, mark.games,
                                  points_json(mark.points)));
    }
    lines.push_back(fmt::format(
        R"({{"id":{},"name":{},"late":{},"points":{},"max_points":{},"problem":{},"marks":[{}]{}}})",
        json_string(entry.name), json_string(hand_in.student), hand_in.is_late,
        points_json(grade.points), most_points_of(plan),
        grade.problem.empty() ? "null" : json_string(grade.problem.text()), join(marks, ","),
        versions_json(entry)));
  }
  return fmt::format("[\n{}]", join(lines, ",\n"));
}

}  // namespace amazons::host
