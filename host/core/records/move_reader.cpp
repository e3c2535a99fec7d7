#include "core/records/move_reader.hpp"

#include <amazons/notation.hpp>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/move_words.hpp"
#include "core/records/pgn_comment.hpp"
#include "core/records/queen_move.hpp"
#include "core/records/read_context.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kFiller = ".,:-\"')[]+=|$(;*";
constexpr int kNumbersInAMove = 6;  // In Botzone's notation.
constexpr int kColumnsBeforeQ = 16;

std::string_view take_rest_of_line(std::string_view& text) {
  return take_while(text, [](char c) { return c != '\n'; });
}

// Without the brackets.
std::string_view take_bracketed(std::string_view& text, bool is_pgn) {
  std::string_view rest = text;
  std::size_t depth = 0;
  do {
    if (rest.empty()) throw InputError("a ( is not closed. Add the ).");
    const char c = rest.front();
    if (c == '{') {
      take_comment(rest);
    } else if (c == ';' && is_pgn) {
      take_line(rest);
    } else {
      if (c == '(') check_nesting(++depth);
      if (c == ')') --depth;
      rest.remove_prefix(1);
    }
  } while (depth > 0);
  const std::string_view inside = text.substr(1, text.size() - rest.size() - 2);
  text = rest;
  return inside;
}

// The text follows a bracket. If it does not begin with a move, even a mistyped one, it is a
// remark.
bool begins_variation(std::string_view text, const Position& board, bool is_pgn) {
  bool has_number = false;
  while (take_any_of(text, " \t\n.$-"), !text.empty()) {
    if (text.front() == '{') {
      take_comment(text);
    } else if (text.front() == ';' && is_pgn) {
      take_line(text);
    } else if (take_digits(text).empty()) {
      break;
    } else {
      has_number = true;
    }
  }
  if (text.starts_with('(') || text.starts_with(')')) return !has_number;
  std::string_view word = text.substr(0, kLongestMove);
  return take_written_move(text, board) || looks_like_play(ascii_only(take_word(word)));
}

}  // namespace

bool MoveReader::take_next_line() {
  start_ = text_;
  numbers_ = 0;
  while (!text_.empty() && (text_.front() != '\n' || !variations_.empty())) {
    const char c = text_.front();
    if (c == ' ' || c == '.') {
      text_.remove_prefix(1);
    } else if (!is_letter(c) && !detail::is_digit(c)) {
      take_sign(c);
    } else if (variations_.empty() && take_result()) {
      ended_ = true;
    } else if (ended_ && variations_.empty()) {
      if (rest_of_line_is_play()) break;
      add_comment(take_rest_of_line(text_));  // As in "1-0 on time".
    } else if (is_letter(c)) {
      take_move_or_word();
    } else {
      take_number();
    }
  }
  if (!variations_.empty()) throw InputError("a ( is not closed. Add the ).");
  place_pending(false);
  if (take_prefix(text_, "\n") && ended_) take_closing_comment();
  return ended_;
}

void MoveReader::add_comment(std::string_view comment) {
  check_values(++values_);
  const bool may_be_note = !std::exchange(after_empty_comment_, comment.empty()) && !before_move_ &&
                           cursor_.node() != kRoot && record_.tree.note(cursor_.node()).empty();
  if (const auto noted = may_be_note ? split_note(comment) : std::nullopt) {
    record_.tree.note(cursor_.node()) = noted->note;
    if (!noted->depth.empty()) keep_depth(annotation().comment, *noted);
    comment = noted->rest;
  }
  if (comment.empty()) return;
  Annotation& written = annotation();
  const std::size_t markup_before = written.markup.size();
  extend_comment(written.comment, read_pgn_comment(comment, written.markup));
  // A comment that is one command counts once.
  if (written.markup.size() > markup_before) values_ += written.markup.size() - markup_before - 1;
}

void MoveReader::fail_unreadable() const {
  const std::string_view read(start_.begin(), text_.begin());
  std::string_view word = start_.substr(read.find_last_of(" \t\n}") + 1);
  cursor_.fail_unreadable(take_word(word));
}

Annotation& MoveReader::annotation() {
  return before_move_ ? pending_ : record_.tree.annotate(cursor_.node());
}

// A look at its beginning is usually enough, and far quicker.
bool MoveReader::rest_of_line_is_play() const {
  std::string_view rest = text_.substr(0, 2 * kLongestMove);
  take_any_of(rest, "; ");
  return begins_with_square(rest) || take_winner(rest) || looks_like_play(peek_line(rest)) ||
         looks_like_play(peek_line(text_));
}

void MoveReader::take_sign(char c) {
  const bool in_variation = !variations_.empty();
  if (c == '{') {
    add_comment(take_comment(text_));
  } else if (c == '(' && (is_pgn_ || in_variation || !begins_with_square(text_.substr(1)))) {
    take_bracket();
  } else if (c == ')' && in_variation) {
    close_variation();
  } else if (begins_line_comment(text_) ||
             (c == ';' && (is_pgn_ || (!in_variation && !rest_of_line_is_play())))) {
    take_line_comment();
  } else if (take_mark()) {
    check_values(++values_);
  } else if (begins_with_blank(text_) || kFiller.find(c) != std::string_view::npos) {
    ended_ |= c == '*' && is_pgn_ && !in_variation;  // Elsewhere it may be a bullet.
    text_.remove_prefix(1);
  } else {
    fail_unreadable();
  }
}

void MoveReader::take_line_comment() {
  std::string_view comment = take_rest_of_line(text_);
  take_any_of(comment, "#%/;` ");
  if (!comment.empty()) add_comment(comment);
}

bool MoveReader::take_mark() {
  const bool begins_word = text_.begin() == start_.begin() || *std::prev(text_.begin()) == ' ';
  auto mark = take_move_mark(text_);
  if (!mark && is_pgn_ && begins_word) mark = take_position_mark(text_);
  if (mark) annotation().add_mark(*mark);
  return mark.has_value();
}

void MoveReader::take_bracket() {
  check_values(++values_);
  // A missing bracket is the better message than the moves that it makes illegal.
  if (std::string_view rest = text_; variations_.empty()) take_bracketed(rest, is_pgn_);
  if (!begins_variation(text_.substr(1), record_.game().start(), is_pgn_)) {
    extend_comment(annotation().comment, trim(take_bracketed(text_, is_pgn_)));
    return;
  }
  const bool follows_move = variations_.empty() || variations_.back().has_move;
  if (follows_move) place_pending(false);
  variations_.push_back({cursor_.node()});
  check_nesting(variations_.size());
  if (follows_move) cursor_.go_to(record_.tree.parent(cursor_.node()));
  before_move_ = true;
  numbers_ = 0;
  text_.remove_prefix(1);
}

void MoveReader::close_variation() {
  const Variation closed = variations_.back();
  variations_.pop_back();
  if (closed.has_move) place_pending(false);
  cursor_.go_to(closed.back);
  place_pending(false);
  before_move_ = !variations_.empty() && !variations_.back().has_move;
  numbers_ = 0;
  text_.remove_prefix(1);
}

void MoveReader::take_number() {
  std::string_view rest = text_;
  if (!variations_.empty() && (take_winner(rest) || take_prefix(rest, "1/2-1/2"))) {
    add_comment({text_.begin(), rest.begin()});  // It is how the variation would end.
  } else {
    take_digits(rest);
    const bool goes_on =
        rest.size() > 1 && (rest[0] == '-' || rest[0] == '/') && detail::is_digit(rest[1]);
    if (goes_on || ++numbers_ == kNumbersInAMove) fail_unreadable();
    before_move_ |= rest.starts_with('.');
  }
  text_ = rest;
}

void MoveReader::take_move_or_word() {
  std::string_view rest = text_;
  if (const auto move = take_any_move(rest)) {
    play(*move);
    if (is_pgn_ && rest.starts_with('#')) rest.remove_prefix(1);
  } else if (const std::string_view word = take_letters(rest); !variations_.empty()) {
    // As in "(2. a4-a5/a6 is better)". A word with a digit or a dash may be a mistyped move.
    if (rest.empty() || detail::is_digit(rest.front()) || rest.front() == '-' ||
        rest.front() == '/')
      fail_unreadable();
    add_comment(word);
  } else if (const std::string key = lower(word);
             key != "move" && key != "moves" &&
             !(rest.starts_with(':') && (parse_side(key) || key == "result"))) {
    fail_unreadable();
  }
  text_ = rest;
}

std::optional<Move> MoveReader::take_any_move(std::string_view& text) {
  const Position& board = record_.game().start();
  const std::string_view before = text;
  const auto queen = board.width() <= kColumnsBeforeQ ? take_queen_move(text) : std::nullopt;
  if (!queen) return take_written_move(text, board);
  if (const auto move = resolve(*queen, cursor_.position())) return move;
  throw InputError("move {}, {}, is illegal: no amazon can go to {}, or more than one.",
                   record_.tree.ply(cursor_.node()) + 1,
                   before.substr(0, before.size() - text.size()), to_string(queen->to));
}

void MoveReader::play(Move move) {
  check_values(++values_);
  if (!variations_.empty() && !std::exchange(variations_.back().has_move, true) && !is_pgn_) {
    // Outside PGN, brackets also hold how the game might go on. The amazon's colour tells.
    const Position& position = cursor_.position();
    if (position.contains(move.from) &&
        position.at(move.from) == amazon_of(opponent(position.to_move())))
      cursor_.go_to(variations_.back().back);
  }
  cursor_.play(move, variations_.empty() ? Line::main : Line::variation);
  place_pending(true);
  after_empty_comment_ = false;
  numbers_ = 0;
}

// What no move has followed belongs to the move before it.
void MoveReader::place_pending(bool before_move) {
  before_move_ = false;
  if (pending_.empty()) return;
  Annotation& written = annotation();
  extend_comment(before_move ? written.preface : written.comment, pending_.comment);
  for (const std::uint8_t mark : pending_.marks) written.add_mark(mark);
  std::ranges::move(pending_.markup, std::back_inserter(written.markup));
  pending_ = {};
}

bool MoveReader::take_result() {
  if (is_letter(text_.front())) return take_result_in_words();
  // The game has no draws, so this names no outcome.
  if (constexpr std::string_view kDraw = "1/2-1/2"; take_prefix(text_, kDraw)) {
    if (!ended_ && find_tag(record_.tags, kResultTextTag) == nullptr)
      add_tag(record_, kResultTextTag, kDraw);
    return true;
  }
  const auto winner = take_winner(text_);
  if (winner) declare(*winner, Reason::unknown);
  return winner.has_value();
}

// "resigns", "White resigns", "Black wins".
bool MoveReader::take_result_in_words() {
  std::string_view rest = text_;
  std::string_view word = take_letters(rest);
  if (word.size() < 3) return false;
  const auto side = parse_side(word);
  if (side) {
    take_any_of(rest, " ");
    word = take_letters(rest);
  }
  const std::string verb = lower(word);
  if (verb == "resign" || verb == "resigns" || verb == "resigned") {
    declare(opponent(side.value_or(record_.game().position().to_move())), Reason::resign);
  } else if (side && (verb == "wins" || verb == "won")) {
    declare(*side, Reason::unknown);
  } else {
    return false;
  }
  text_ = rest;
  return true;
}

void MoveReader::declare(Side winner, Reason reason) {
  if (record_.outcome && record_.outcome->winner != winner) {
    throw InputError("it gives the win to both sides. Correct one of the two results.");
  }
  if (!record_.outcome) record_.outcome = Outcome{winner, reason};
  if (record_.outcome->reason == Reason::unknown) record_.outcome->reason = reason;
}

// One that has the lines straight under the result to itself is still this game's.
void MoveReader::take_closing_comment() {
  if (!text_.starts_with('{')) return;
  const std::size_t end = text_.find_first_of("{}", 1);
  if (end == std::string_view::npos || text_[end] != '}') return;
  std::string_view after = text_.substr(end + 1);
  take_any_of(after, " \t");
  if (after.empty() || after.front() == '\n') add_comment(take_comment(text_));
}

}  // namespace amazons::host
