#include "core/records/formats.hpp"

#include <array>

#include "core/base/text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

// Each is defined in its file of formats/.
extern const RecordFormat kBotzoneJsonRecords;
extern const RecordFormat kSgfRecords;
extern const RecordFormat kPgnRecords;
extern const RecordFormat kContestRecords;
extern const RecordFormat kOpenSpielRecords;
extern const RecordFormat kLegacyRecords;
extern const RecordFormat kBotzoneRecords;
extern const RecordFormat kMoveListRecords;

namespace {

// The surest signs come first.
constexpr std::array kRecordFormats{
    &kBotzoneJsonRecords,  //
    &kJsonRecords,         //
    &kSgfRecords,          //
    &kPgnRecords,          //
    &kContestRecords,      //
    &kOpenSpielRecords,    //
    &kLegacyRecords,       //
    &kBotzoneRecords,      //
    &kMoveListRecords,     //
};

// SGF allows any text before a game, on the same line too.
void skip_label_of_sgf(std::string_view& text) {
  constexpr std::size_t kLongestLabel = 200;
  const std::string_view line = start_of_line(text).substr(0, kLongestLabel);
  const std::string_view label = line.substr(0, line.find("(;"));
  if (label != line && label.find_first_of("#%/[{") == std::string_view::npos &&
      !looks_like_play(label)) {
    text.remove_prefix(label.size());
  }
}

}  // namespace

std::span<const RecordFormat* const> record_formats() { return kRecordFormats; }

const RecordFormat* find_record_format(std::string_view name) {
  for (const RecordFormat* const format : kRecordFormats) {
    if (equal_ignoring_case(format->name, name)) return format;
  }
  return nullptr;
}

void list_losses_outside_json(const GameRecord& record, Losses& losses) {
  if (record.cpu.white || record.cpu.black) losses.emplace_back("CPU times");
  if (record.revision > 0) losses.emplace_back("a journal's revisions");
  if (record.clock) losses.emplace_back("the board's clock");
  if (!record.tree.annotation(kRoot).preface.empty()) losses.emplace_back("a preface of the start");
  const std::string line = record.names.white + record.names.black + record.event +
                           (record.outcome ? record.outcome->detail.text() : "");
  if (excerpt(line, line.size()) != line)
    losses.emplace_back("tabs and line ends in a name, an event or a result's detail");
}

const RecordFormat* skip_to_game(std::string_view& text, const RecordFormat* usual,
                                 std::string& comment) {
  std::optional<std::string_view> first_title;
  for (skip_blanks(text); !text.empty(); skip_blanks(text)) {
    if (text.starts_with('{') && !kJsonRecords.begins(text)) {
      extend_comment(comment, trim(take_comment(text)));
      continue;
    }
    if (usual != nullptr && usual->begins(text)) return usual;
    skip_label_of_sgf(text);
    for (const RecordFormat* const format : kRecordFormats) {
      if (format->begins(text)) return format;
    }
    if (!first_title && !text.starts_with(';') && !peek_line(text).empty()) first_title = text;
    take_line(text);
  }
  text = first_title.value_or(text);
  return nullptr;
}

}  // namespace amazons::host
