#include "report/report_files.hpp"

#include "core/records/formats/pgn.hpp"
#include "report/csv.hpp"
#include "report/feedback.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/html/html_report.hpp"
#include "report/terminal/text_report.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {

namespace {

void write_pgn(const Run& run, std::ostream& out) {
  const std::string event = describe_plan(run.plan());
  GameFetcher games(run);
  run.results().for_each([&](std::size_t, const Result& result) {
    GameRecord record = games.record(result);
    record.event = event;
    out << to_pgn(record);
  });
}

}  // namespace

Words write_report_files(const Run& run, const Standings& standings, bool anonymous) {
  Words files{"report.html", "games.pgn"};
  const auto write = [&](const std::string& name, const std::string& text) {
    write_file(run.folder() / name, text);
    files.push_back(name);
  };
  const Plan& plan = run.plan();
  const bool is_of_one_bot = plan.tuning || standings.on_ladder;
  if (plan.format->gives_marks) {
    write("grades.csv", grades_csv(run));
  } else if (!is_of_one_bot) {
    write("standings.csv", standings_csv(run, standings));
    write("crosstable.csv", cross_table_csv(standings));
  }
  if (!is_of_one_bot) {
    write_feedback(run, standings);
    files.emplace_back("feedback/");
  }
  stream_to_file(run.folder() / "games.pgn", [&](std::ostream& out) { write_pgn(run, out); });
  stream_to_file(run.folder() / "report.html",
                 [&](std::ostream& out) { write_html_report(run, standings, anonymous, out); });
  return files;
}

}  // namespace amazons::host
