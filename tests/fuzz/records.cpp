// Positions, moves, files of games and journals.
#include <amazons/legality.hpp>
#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>

#include "../unit/support/list_games.hpp"
#include "bots/spec/own_files.hpp"
#include "core/game/game_json.hpp"
#include "core/game/tags.hpp"
#include "core/journal/header.hpp"
#include "core/records/formats.hpp"
#include "core/records/game_reader.hpp"
#include "core/tournament/standings.hpp"
#include "report/report_writer.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/run_folder.hpp"
#include "targets.hpp"

namespace amazons::fuzz {

using namespace host;

namespace {

void read_position(std::string_view text) {
  const Position position = read_fen(text);
  require(read_fen(to_fen(position)) == position);
}

void read_move(std::string_view text) {
  const auto move = parse_move(text);
  if (!move) return;
  require(parse_move(to_string(*move)) == move);
  if (!why_illegal(standard_start(), *move))
    require(std::ranges::count(standard_start().legal_moves(), *move) == 1);
}

// PGN and SGF keep neither the order of markup nor a mark that is repeated.
GameRecord settled(GameRecord record) {
  sort_by_name(record);
  for (Annotation& annotation : record.tree.annotations()) {
    for (const std::uint8_t mark : std::exchange(annotation.marks, {})) annotation.add_mark(mark);
  }
  return record;
}

// The library's own decoding is not under test.
std::optional<std::string> decode_any(const std::string& bytes, const std::string& /*encoding*/) {
  return utf8_only(bytes);
}

void require_round_trips(const GameRecord& record) try {
  require(record_from_json(parse_json(to_json_line(record))).tree == record.tree);
  for (const RecordFormat* const format : record_formats()) {
    if (format->write == nullptr) continue;
    const std::vector<GameRecord> again = parse_games(format->write(record), "written");
    require(again.size() == 1 && again.front().game() == record.game());
    require(again.front().tree.size() == record.tree.size());
    require(again.front().outcome.has_value() == record.outcome.has_value());
    require(!record.outcome || again.front().outcome->winner == record.outcome->winner);
    Losses losses;
    if (format->list_losses != nullptr) format->list_losses(record, losses);
    require(!losses.empty() || settled(again.front()).tree == settled(record).tree);
  }
} catch (const InputError& error) {
  throw std::logic_error(error.what());
}

void read_file_of(const RecordFormat& format, std::string_view text) {
  // So that the search stays with this format.
  std::string_view rest = text;
  std::string comment;
  const RecordFormat* const found = skip_to_game(rest, nullptr, comment);
  if (found != nullptr && found != &format) return;
  for (const ListedGame& game : list_games(text, "fuzz", {.decode = decode_any})) {
    if (game.record) require_round_trips(*game.record);
  }
}

void read_journal(std::string_view text) {
  write_file(scratch_folder() / "games.jsonl", text);
  const Plan plan = read_plan(scratch_folder());
  const std::string header = to_header_line(plan);
  require(to_header_line(plan_from_header(parse_json(header))) == header);
  standings_of(read_run(scratch_folder(), plan));
}

// What a run's folder notes of its report and of its command.
void read_notes_of_run(std::string_view text) {
  write_file(scratch_folder() / ".written", text);
  write_file(scratch_folder() / kStartFile, text);
  ReportWriter(scratch_folder(), [](const std::string&) {}).write("games.pgn", "");
  unfinished_command(scratch_folder());
}

}  // namespace

void add_record_targets(Targets& targets) {
  targets["fen"] = read_position;
  targets["move"] = read_move;
  targets["journal"] = read_journal;
  targets["run-notes"] = read_notes_of_run;
  for (const RecordFormat* const format : record_formats()) {
    targets[std::string(format->name)] = [format](std::string_view text) {
      read_file_of(*format, text);
    };
  }
}

}  // namespace amazons::fuzz
