#include "report/report_files.hpp"

#include "core/records/formats/pgn.hpp"
#include "report/csv.hpp"
#include "report/descriptions.hpp"
#include "report/feedback.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/html/aliases.hpp"
#include "report/html/html_report.hpp"
#include "runner/journal/converted_games.hpp"

namespace amazons::host {

namespace {

void write_pgn(const Run& run, std::ostream& out) {
  const std::string event = describe_plan(run.plan());
  const auto as_pgn = [&](const Result&, GameRecord record) {
    record.event = event;
    return to_pgn(record);
  };
  convert_games(run, as_pgn, [&](const std::string& pgn) { out << pgn; });
}

}  // namespace

Words write_report_files(const Run& run, const Standings& standings, bool anonymous,
                         const std::optional<std::string>& gradebook, const NoteListener& on_note) {
  ReportWriter writer(run.folder(), on_note);
  const std::string key = anonymity_key(run.folder(), anonymous);
  Words files;
  const auto write = [&](const char* name, const auto& content) {
    files.push_back(writer.write(name, content).string());
  };
  const Plan& plan = run.plan();
  const bool is_of_one_bot = plan.tuning || standings.on_ladder;
  if (plan.format->gives_marks) {
    const std::string grades = grades_csv(run);
    // Old marks must not lie ready to be imported.
    if (!gradebook && !writer.holds("grades.csv", grades)) writer.withdraw("gradebook.csv");
    if (gradebook) write("gradebook.csv", *gradebook);
    write("grades.csv", grades);
  } else if (!is_of_one_bot) {
    write("standings.csv", standings_csv(run, standings));
    write("crosstable.csv", cross_table_csv(standings));
  }
  if (!is_of_one_bot) {
    write_feedback(run, standings, writer);
    files.emplace_back("feedback/");
  }
  write("games.pgn", [&](std::ostream& out) { write_pgn(run, out); });
  write("report.html", [&](std::ostream& out) { write_html_report(run, standings, key, out); });
  if (!key.empty())
    on_note(fmt::format("only report.html is anonymous. It stays so while {} is there.",
                        kAnonymityFile));
  return files;
}

}  // namespace amazons::host
