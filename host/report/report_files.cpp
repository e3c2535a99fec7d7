#include "report/report_files.hpp"

#include <fstream>
#include <functional>

#include "records/pgn.hpp"
#include "report/csv.hpp"
#include "report/feedback.hpp"
#include "report/html_report.hpp"
#include "report/text_report.hpp"
#include "tournament/journal_reader.hpp"

namespace amazons::host {

namespace {

// For what need not fit in memory.
void stream_to_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::ofstream file(path, std::ios::binary);
  if (file) write(file);
  if (file.is_open()) file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + shown(path));
}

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

void write_report_files(const Run& run, const Standings& standings) {
  write_file(run.folder() / "standings.csv", standings_csv(run, standings));
  write_file(run.folder() / "crosstable.csv", cross_table_csv(standings));
  write_feedback(run, standings);
  stream_to_file(run.folder() / "games.pgn", [&](std::ostream& out) { write_pgn(run, out); });
  stream_to_file(run.folder() / "report.html",
                 [&](std::ostream& out) { write_html_report(run, standings, out); });
}

}  // namespace amazons::host
