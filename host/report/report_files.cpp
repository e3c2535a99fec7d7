#include "report/report_files.hpp"

#include <fstream>

#include "records/pgn.hpp"
#include "report/csv.hpp"
#include "report/feedback.hpp"
#include "report/text_report.hpp"
#include "tournament/journal_reader.hpp"

namespace amazons::host {

namespace {

void write_pgn(const Run& run) {
  const fs::path path = run.folder() / "games.pgn";
  std::ofstream file(path, std::ios::binary);
  const std::string event = describe_plan(run.plan());
  GameFetcher games(run);
  run.results().for_each(
      [&](std::size_t, const Result& result) { file << to_pgn(games.record(result), event); });
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + shown(path));
}

}  // namespace

void write_report_files(const Run& run, const Standings& standings) {
  write_file(run.folder() / "standings.csv", standings_csv(run, standings));
  write_file(run.folder() / "crosstable.csv", cross_table_csv(standings));
  write_feedback(run, standings);
  write_pgn(run);
}

}  // namespace amazons::host
