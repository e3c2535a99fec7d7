#include "core/records/formats.hpp"

#include <array>

#include "core/base/text.hpp"
#include "core/records/formats/botzone.hpp"
#include "core/records/formats/contest.hpp"
#include "core/records/formats/json.hpp"
#include "core/records/formats/legacy.hpp"
#include "core/records/formats/move_list.hpp"
#include "core/records/formats/openspiel.hpp"
#include "core/records/formats/pgn.hpp"
#include "core/records/formats/sgf.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

// The surest signs come first.
constexpr std::array<RecordFormat, 8> kRecordFormats{{
    {"json", begins_json, take_json},
    {"sgf", begins_sgf, take_sgf},
    {"pgn", begins_pgn, take_pgn},
    {"contest", begins_contest_record, take_contest_record},
    {"openspiel", begins_openspiel, take_openspiel},
    {"legacy", begins_legacy_input, take_legacy_input},
    {"botzone", begins_botzone_input, take_botzone_input},
    {"moves", begins_move_list, take_move_list},
}};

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

std::span<const RecordFormat> record_formats() { return kRecordFormats; }

const RecordFormat* skip_to_game(std::string_view& text, const RecordFormat* usual) {
  std::optional<std::string_view> first_title;
  for (skip_blanks(text); !text.empty(); skip_blanks(text)) {
    if (text.starts_with('{') && !begins_json(text)) {
      take_comment(text);
      continue;
    }
    if (usual != nullptr && usual->begins(text)) return usual;
    skip_label_of_sgf(text);
    for (const RecordFormat& format : kRecordFormats) {
      if (format.begins(text)) return &format;
    }
    if (!first_title && !text.starts_with(';') && !peek_line(text).empty()) first_title = text;
    take_line(text);
  }
  text = first_title.value_or(text);
  return nullptr;
}

}  // namespace amazons::host
