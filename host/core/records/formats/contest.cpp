// The records of Chinese university contests: #[AM][first][second][result][date place][event];
#include <array>

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/formats.hpp"
#include "core/records/move_text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kContestMark = "#[AM]";
constexpr std::string_view kFirstMoverWon = "先手胜";
constexpr std::string_view kSecondMoverWon = "后手胜";

void read_header(std::string_view header, GameRecord& record) {
  std::array<std::string_view, 5> fields{};
  for (std::string_view& field : fields) {
    take_any_of(header, " \t");
    if (!take_prefix(header, "[")) break;
    field = trim(take_while(header, [](char c) { return c != ']'; }));
    take_prefix(header, "]");
  }
  // Fields may be missing before the result. Any other result is a template that was not filled in.
  auto result = std::ranges::find_if(fields, [](std::string_view field) {
    return field == kFirstMoverWon || field == kSecondMoverWon;
  });
  if (result != fields.end()) {
    record.outcome =
        Outcome{*result == kFirstMoverWon ? Side::white : Side::black, Reason::unknown};
    if (result != fields.begin() + 2) return;
  }
  record.names = {std::string(fields[0]), std::string(fields[1])};
  read_date(record, fields[3]);
  record.event = fields[4];
}

bool begins_contest_record(std::string_view text) {
  return equal_ignoring_case(text.substr(0, kContestMark.size()), kContestMark);
}

std::optional<GameRecord> take_contest_record(std::string_view& text, ReadContext& /*context*/) {
  GameRecord record = GameRecord::from(standard_start());
  if (begins_contest_record(text)) {
    std::string_view rest = text;
    const std::string_view header = take_line(rest);
    // In GBK, a bracket can be half of a character.
    if (is_utf8(header)) read_header(header.substr(kContestMark.size()), record);
    const std::size_t end = header.rfind(']') + 1;
    text = looks_like_play(ascii_only(header.substr(end))) ? text.substr(end) : rest;
  }
  take_move_lines(text, record, Punctuation::loose, begins_contest_record);
  return record;
}

}  // namespace

extern const RecordFormat kContestRecords{"contest", begins_contest_record, take_contest_record};

}  // namespace amazons::host
