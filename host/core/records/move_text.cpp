#include "core/records/move_text.hpp"

#include <array>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

bool take_move_line(std::string_view& text, GameRecord& record, Punctuation punctuation) {
  return MoveReader(text, record, punctuation).take_next_line();
}

bool is_next_title(std::string_view text, bool after_blank_line) {
  if (text.starts_with('{')) return false;
  std::string_view rest = text;
  const std::string word = lower(take_letters(rest));
  const bool is_labelled = word == "game" || word == "round" || word == "opening";
  if ((!after_blank_line && !is_labelled) || looks_like_play(peek_line(text))) return false;
  try {
    GameRecord record;
    take_move_line(text, record, Punctuation::loose);
    return false;  // It is a result, a number or a comment.
  } catch (const InputError&) {
    return true;
  }
}

void skip_move_lines(std::string_view& text, bool (*begins_another)(std::string_view, bool)) {
  while (!text.empty()) {
    const std::string line = lower(peek_line(take_line(text)));
    const bool after_blank_line = skip_blanks_and_comments(text);
    const auto ends_game = [&](std::string_view result) {
      return line == result || line.ends_with(' ' + std::string(result));
    };
    constexpr std::array kResults{"1-0", "0-1",    "*",       "wins",
                                  "won", "resign", "resigns", "resigned"};
    if (std::ranges::any_of(kResults, ends_game) || begins_another(text, after_blank_line) ||
        is_next_title(text, after_blank_line))
      return;
  }
}

void take_move_lines(std::string_view& text, GameRecord& record, Punctuation punctuation,
                     bool (*begins_another)(std::string_view)) {
  for (MoveReader reader(text, record, punctuation);;) {
    const bool after_blank_line = skip_blanks_and_comments(text);
    if (text.empty() || begins_another(text)) return;
    // Words after a header's blank line are its game's.
    if (record.length() > 0 && is_next_title(text, after_blank_line)) return;
    if (reader.take_next_line()) return;
  }
}

}  // namespace amazons::host
