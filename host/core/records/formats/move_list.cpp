// Plain text: a FEN or a board's name, or moves, or both. Either each line is a game, as in a file
// of openings, or games run over many lines.
#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/move_text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

bool begins_move_list(std::string_view text);

constexpr int kLinesToTry = 100;

bool take_keyword(std::string_view& text, std::string_view keyword) {
  std::string_view rest = text;
  if (!equal_ignoring_case(take_word(rest), keyword)) return false;
  text = rest;
  return true;
}

// The FEN or the board's name that a line begins with, and the text after it.
struct Start {
  explicit Start(std::string_view text) {
    std::string_view line = start_of_line(text);
    if (std::string_view rest = line;
        !take_digits(rest).empty() && !take_any_of(rest, ".)").empty())
      line = rest;
    take_any_of(line, " \t\"-");
    line = line.substr(0, line.find_first_of("\",;#"));
    // After a label, as in "Start position: FEN".
    if (const auto labelled = line.substr(line.find(':') + 1);
        looks_like_fen(labelled) && !looks_like_play(line.substr(0, line.size() - labelled.size())))
      line = labelled;
    take_keyword(line, "position");
    take_keyword(line, "fen");
    std::string_view rest = line;
    name = take_word(rest);
    if (!named_start(name)) name = {};
    if (name.empty() && looks_like_fen(line)) {
      take_word(rest);
      fen = trim({line.begin(), rest.begin()});
    }
    after = is_given() ? std::string_view(rest.begin(), text.end()) : text;
  }

  bool is_given() const { return !name.empty() || !fen.empty(); }

  Position position(const Position& otherwise) const {
    return fen.empty() ? named_start(name).value_or(otherwise) : read_fen(ascii_only(fen));
  }

  std::string_view name;
  std::string_view fen;
  std::string_view after;
};

// "12. " gives 12, but "1... " nothing, since that is not the beginning of a turn.
std::optional<std::int64_t> leading_number(std::string_view text) {
  const auto number = parse_integer(take_digits(text));
  return take_any_of(text, ". ").find("..") == std::string_view::npos ? number : std::nullopt;
}

// Whether these lines, up to a blank one, can be played from the position.
bool can_play_from(const Position& position, std::string_view text, int lines) {
  GameRecord record = GameRecord::from(position);
  try {
    while (lines-- > 0 && !take_move_line(text, record, Punctuation::loose) && !skip_blanks(text)) {
    }
    return true;
  } catch (const InputError&) {
    return false;
  }
}

class MoveList {
 public:
  MoveList(const Position& default_start, bool one_game_a_line)
      : default_start_(default_start), one_game_a_line_(one_game_a_line) {}

  GameRecord take(std::string_view& text) const {
    const Start start(text);
    GameRecord record = GameRecord::from(start.position(default_start_));
    text = start.after;
    for (MoveReader reader(text, record, Punctuation::loose); !reader.take_next_line();) {
      const bool after_blank = skip_blanks_and_comments(text);
      if (text.empty() || ends_before(text, record.game(), after_blank)) break;
    }
    if (!start.is_given() && record.length() == 0) {
      text = start.after;
      record.game().fail_unreadable(start_of_line(text));
    }
    return record;
  }

 private:
  bool ends_before(std::string_view text, const Game& game, bool after_blank) const {
    if (!begins_move_list(text)) return is_next_title(text, after_blank);
    if (one_game_a_line_ || Start(text).is_given()) return true;
    if (game.moves().empty()) return false;
    if (const auto number = leading_number(text)) return number == 1;
    return (after_blank || !game.position().has_move()) &&
           !can_play_from(game.position(), text, kLinesToTry) &&
           can_play_from(default_start_, text, 1);
  }

  const Position& default_start_;
  bool one_game_a_line_;
};

// How one way of reading fares on the file's first lines.
struct Attempt {
  Attempt(const MoveList& list, std::string_view text) {
    std::string_view beyond = text;
    for (int i = 0; i < kLinesToTry; ++i) take_line(beyond);
    try {
      while (text.size() > beyond.size()) {
        if (begins_move_list(text)) {
          list.take(text);
          ++games;
        } else {
          take_line(text);
        }
        skip_blanks(text);
      }
    } catch (const InputError&) {
      take_line(text);
      unread = text.size() + 1;
    }
  }

  std::size_t games = 0;
  std::size_t unread = 0;  // From the end of the line at which it failed, if it did.
};

// Whether the second line's number follows from the moves on the first.
bool is_numbered_through(std::string_view text, const Position& default_start) {
  try {
    const auto moves = std::ssize(MoveList(default_start, true).take(text).game().moves());
    const auto number = leading_number(text);
    return number == moves / 2 + 1 ? moves % 2 == 0 : number == moves + 1;
  } catch (const InputError&) {
    return false;
  }
}

// Of the lines that follow straight on another.
bool most_lines_begin_games(std::string_view text, const Position& default_start) {
  int lead = 0;
  for (int i = 0; i < kLinesToTry && !text.empty(); ++i) {
    const bool is_play = begins_move_list(take_line(text));
    if (skip_blanks(text) || !is_play || !begins_move_list(text)) continue;
    GameRecord record = GameRecord::from(default_start);
    try {
      std::string_view line = start_of_line(text);
      take_move_line(line, record, Punctuation::loose);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): its first move is enough.
    }
    lead += Start(text).is_given() || record.length() > 0 ? 1 : -1;
  }
  return lead > 0;
}

bool has_one_game_a_line(std::string_view text, ReadContext& context) {
  if (!context.wants_openings && is_numbered_through(text, context.default_start)) return false;
  const Attempt by_line(MoveList(context.default_start, true), text);
  const Attempt through(MoveList(context.default_start, false), text);
  if (context.on_bad_game && by_line.unread > 0 && through.unread > 0)
    return most_lines_begin_games(text, context.default_start);
  if (by_line.unread != through.unread) return by_line.unread < through.unread;
  if (by_line.unread > 0) return context.wants_openings;
  if (by_line.games > through.games && !context.wants_openings) {
    context.note(
        "is read as one game a line, though its lines could also continue each other. If they do, "
        "number the moves.");
  }
  // If no game has a second line so far, a later one still may.
  return by_line.games > through.games || context.wants_openings;
}

bool begins_move_list(std::string_view text) {
  const std::string line = peek_line(text);
  const Start start(line);
  if (!start.fen.empty() || looks_like_play(line.substr(0, line.find('{')))) return true;
  std::string_view rest = start.after;
  take_any_of(rest, " \t\",;");
  if (!start.name.empty()) return rest.empty() || equal_ignoring_case(rest, "moves");
  // A title is not numbered like a first move.
  return take_prefix(rest, "1.") && !rest.empty() && !detail::is_digit(rest.front());
}

std::optional<GameRecord> take_move_list(std::string_view& text, ReadContext& context) {
  if (!context.one_game_a_line) context.one_game_a_line = has_one_game_a_line(text, context);
  return MoveList(context.default_start, *context.one_game_a_line).take(text);
}

void skip_move_list(std::string_view& text, ReadContext& context) {
  if (context.one_game_a_line.value_or(true)) return;
  // The first move's number may follow a start that has a line of its own.
  if (const Start start(text); start.is_given() && peek_line(start.after).empty()) {
    take_line(text);
    skip_blanks_and_comments(text);
  }
  skip_move_lines(text, [](std::string_view line, bool after_blank_line) {
    const auto number = leading_number(line);
    return Start(line).is_given() || (number ? number == 1 : after_blank_line);
  });
}

}  // namespace

extern const RecordFormat kMoveListRecords{"moves", begins_move_list, take_move_list,
                                           skip_move_list};

}  // namespace amazons::host
