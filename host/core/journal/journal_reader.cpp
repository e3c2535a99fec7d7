#include "core/journal/journal_reader.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/game/values.hpp"
#include "core/journal/header.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

constexpr std::string_view kMendOrDelete =
    "Mend the line or delete it; a deleted game is played again by 'resume'.";

constexpr std::size_t kGamesThatTellACopy = 100;

struct JournalLine {
  std::string_view text;
  std::uint64_t offset;
  bool is_header;
};

// Calls `visit` for each whole line from the cursor on, until it returns false. An error from it is
// given the line's place. The cursor moves only past the lines that were taken.
void for_each_line(std::istream& journal, const std::string& name, JournalCursor& cursor,
                   const std::function<bool(const JournalLine&)>& visit) {
  journal.clear();
  journal.seekg(static_cast<std::streamoff>(cursor.offset));
  for (std::string text; std::getline(journal, text);) {
    const bool has_line_end = !journal.eof();
    if (!has_line_end && is_torn(text)) return;
    if (!trim(text).empty()) {
      // A header is told without parsing, so that the search for headers need not parse the games.
      const bool is_header = !cursor.past_header || text.find(R"("format")") < 20;
      try {
        if (!visit({text, cursor.offset, is_header})) return;
      } catch (const InputError& error) {
        throw InputError("{}, line {}: {}", name, cursor.lines + 1, error.what());
      } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(
            "{}, line {}: it is damaged ({}). {}", name, cursor.lines + 1,
            excerpt(cause.substr(cause.find(' ') + 1), 160),
            cursor.past_header ? kMendOrDelete : "A journal is UTF-8, and begins with its header.");
      }
      cursor.past_header = true;
      cursor.last_line = text;
      cursor.last_line_offset = cursor.offset;
    }
    cursor.offset += text.size() + (has_line_end ? 1 : 0);
    cursor.lines += has_line_end ? 1 : 0;
  }
}

std::optional<std::size_t> id_of_game(std::string_view line) {
  const json game = try_parse_json(line);
  if (!game.contains("id") || !game["id"].is_number_unsigned()) return std::nullopt;
  return std::min<std::uint64_t>(game["id"].get<std::uint64_t>(), SIZE_MAX);
}

}  // namespace

bool is_torn(std::string_view last_line) { return try_parse_json(last_line).is_discarded(); }

bool begins_with_header(std::istream& text) {
  if (text.tellg() != 0) return false;
  std::string start(64, '\0');
  text.read(start.data(), std::ssize(start));
  text.clear();
  text.seekg(0);
  return start.find(kJournalFormat) != std::string::npos;
}

void for_each_header(std::istream& text, const std::string& name,
                     const std::function<void(Plan)>& visit) {
  JournalCursor cursor;
  for_each_line(text, name, cursor, [&](const JournalLine& line) {
    if (!line.is_header) return true;
    check_values_of_header(std::ranges::count(line.text, ','), line.text.size());
    visit(plan_from_header(parse_json(line.text)));
    return true;
  });
}

JournalStart read_start_of_journal(std::istream& text) {
  JournalStart start;
  JournalCursor cursor;
  for_each_line(text, "", cursor, [&](const JournalLine& line) {
    if (const auto id = line.is_header ? std::nullopt : id_of_game(line.text))
      start.first_games.insert(*id);
    if (line.is_header && start.run_id.empty()) {
      const json header = try_parse_json(line.text);
      const json::json_pointer id("/run/id");
      if (header.contains(id) && header[id].is_string()) start.run_id = header[id];
    }
    return start.first_games.size() < kGamesThatTellACopy;
  });
  return start;
}

bool has_any_game(std::istream& text, const std::set<std::size_t>& ids) {
  bool found = false;
  JournalCursor cursor;
  for_each_line(text, "", cursor, [&](const JournalLine& line) {
    found = !line.is_header && ids.contains(id_of_game(line.text).value_or(kNoId));
    return !found;
  });
  return found;
}

bool JournalCursor::holds_in(std::istream& text) const {
  text.seekg(static_cast<std::streamoff>(last_line_offset));
  std::string line;
  return !past_header || (std::getline(text, line) && line == last_line);
}

JournalReader::JournalReader(fs::path folder, Plan plan)
    : run_(std::move(folder), std::move(plan)) {
  const auto& entries = run_.plan().entries;
  for (std::size_t i = 0; i < entries.size(); ++i) entries_[entries[i].name] = i;
}

bool JournalReader::read(std::istream& text, const fs::path& file, const std::string& name,
                         JournalCursor& cursor, std::uint64_t most_bytes) {
  const std::uint64_t start = cursor.offset;
  bool is_current = true;
  for_each_line(text, name, cursor, [&](const JournalLine& line) {
    if (line.offset - start >= most_bytes) return false;
    const json object = parse_json(line.text);
    if (line.is_header) {
      const json& header = object.at("run");
      is_current =
          header.at("id") == run_.plan().id && header.at("revision") <= run_.plan().revision;
      return is_current;
    }
    try {
      add(record_from_json(object), file, line.offset);
    } catch (const InputError& error) {
      const Result* const earlier = run_.results().find(id_of_game(line.text).value_or(kNoId));
      const bool may_be_copy = earlier != nullptr && run_.file_of(*earlier) != file;
      throw InputError("{} {}", error.what(),
                       may_be_copy ? "If one of the two files is a copy, move it out of the folder."
                                   : kMendOrDelete);
    }
    return true;
  });
  return is_current;
}

bool JournalReader::take(const GameRecord& game) {
  const auto entries = entries_of(game);
  if (run_.sprt().verdict || (entries && is_void(game, *entries))) return false;
  // Only an SPRT needs the earlier results, to know where it ended.
  if (run_.plan().sprt && entries && !why_misplaced(game, *entries))
    run_.add(game, *entries, {}, 0);
  return true;
}

void JournalReader::add(const GameRecord& game, const fs::path& file, std::uint64_t offset) {
  const auto entries = entries_of(game);
  if (!entries) {
    const Side stranger = entries_.contains(game.names.white) ? Side::black : Side::white;
    throw InputError("'{}' is not a player of this run.", excerpt(game.names[stranger]));
  }
  if (is_void(game, *entries)) return;
  if (const auto cause = why_misplaced(game, *entries)) throw InputError("{}", *cause);
  run_.add(game, *entries, file, offset);
}

std::optional<BySide<std::size_t>> JournalReader::entries_of(const GameRecord& game) const {
  const auto white = entries_.find(game.names.white);
  const auto black = entries_.find(game.names.black);
  if (white == entries_.end() || black == entries_.end()) return std::nullopt;
  return BySide<std::size_t>{white->second, black->second};
}

bool JournalReader::is_void(const GameRecord& game, const BySide<std::size_t>& entries) const {
  const Plan& plan = run_.plan();
  return plan.is_void(entries) || !plan.entries[entries.white].counts_games_of(game.revision) ||
         !plan.entries[entries.black].counts_games_of(game.revision);
}

std::optional<std::string> JournalReader::why_misplaced(const GameRecord& game,
                                                        const BySide<std::size_t>& entries) {
  if (!game.outcome || game.id == kNoId) return "the game has no id or no winner.";
  // A round's games are written only once the round before is complete.
  while (game.id >= run_.schedule().size()) {
    if (run_.advance()) continue;
    return fmt::format("game {} is not in the schedule, or one of an earlier round is missing.",
                       game.id);
  }
  const ScheduledGame scheduled = run_.schedule().at(game.id);
  if (scheduled.entries.white != entries.white || scheduled.entries.black != entries.black) {
    return fmt::format("game {} should be between other players.", game.id);
  }
  if (const Result* const earlier = run_.results().find(game.id)) {
    return fmt::format("game {} is already recorded, in {}.", game.id,
                       run_.file_of(*earlier).filename().string());
  }
  return std::nullopt;
}

}  // namespace amazons::host
