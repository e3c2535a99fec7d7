#include "commands/league/league_commands.hpp"
#include "commands/runs/publish.hpp"
#include "core/base/json.hpp"
#include "league/final.hpp"
#include "league/folders.hpp"
#include "os/console.hpp"
#include "report/csv.hpp"
#include "report/grades/grade_tables.hpp"
#include "report/report_writer.hpp"
#include "report/terminal/table.hpp"
#include "runner/journal/journal_files.hpp"

namespace amazons::host {
namespace {

std::vector<Row> rows_of(const nlohmann::json& players, const Words& keys, Row headings) {
  std::vector<Row> rows{std::move(headings)};
  for (const auto& player : players) {
    Row& row = rows.emplace_back();
    for (const std::string& key : keys)
      row.push_back(player[key].is_string() ? player[key].get<std::string>()
                    : player[key].is_null() ? ""
                                            : json_text(player[key]));
  }
  return rows;
}

std::string ladder_csv(const std::vector<Row>& rows) {
  std::string text(kStartOfCsv);
  for (Row row : rows) {
    row.front() = text_cell(row.front());
    text += join(row, ",") + "\r\n";
  }
  return text;
}

}  // namespace

std::optional<int> report_on_league(const Arguments& arguments) {
  if (!holds_league(arguments.get("DIR"))) return std::nullopt;
  const fs::path folder = prepare_league_folder(arguments.get("DIR"));
  Database database(folder);
  const auto terms = read_terms(database, folder);
  if (!terms)
    throw InputError("the league in {} has not run yet. Start it with league.", shown(folder));
  if ((arguments.has("--gradebook") || arguments.has("--column")) &&
      !holds_run(folder / kMarksFolder)) {
    throw InputError(
        "--gradebook needs marks, which a league gives after its deadline, by the [[marks]] of its "
        "contest file.");
  }
  const Viewer organiser{.sees_names = !arguments.has("--anonymous")};
  nlohmann::json report{
      {"standings", standings_for(database, fit_ladder(database, *terms), organiser)},
      {"final", final_standings(database, organiser)}};
  const Words keys{"name", "version", "rating", "error", "games"};
  print_note(fmt::format(
      "wrote {}", shown(folder / ReportWriter(folder, print_note)
                                     .write("standings.csv", ladder_csv(rows_of(report["standings"],
                                                                                keys, keys))))));
  std::string text = format_table(
      rows_of(report["standings"], keys, {"Ladder", "Version", "Rating", "+/-", "Games"}), "<>");
  if (!report["final"].empty())
    text += '\n' + format_table(rows_of(report["final"], {"name", "rank", "wins", "losses"},
                                        {"Final", "Rank", "Won", "Lost"}),
                                "<>");

  int status = kExitDone;
  for (const std::string_view name : {kFinalFolder, kMarksFolder}) {
    if (!holds_run(folder / name)) continue;
    Arguments own = arguments;
    for (const char* const flag : {"--gradebook", "--column"}) {
      if (name != kMarksFolder) own.set(flag, {});
    }
    own.set("--json", {});
    const Run run = read_run(folder / name, read_plan(folder / name), print_note);
    std::string results;
    status = std::max(status, publish(own, run, [&](std::string_view part) { results += part; }));
    if (name != kMarksFolder) continue;
    report["grades"] = parse_json(grades_json(run));
    text += '\n' + results;
  }
  write_output(arguments.has("--json") ? json_text(report) + '\n' : text);
  return status;
}

}  // namespace amazons::host
