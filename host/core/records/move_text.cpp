#include "core/records/move_text.hpp"

#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "core/records/read_context.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kFiller = ".,:-\"')[]!?+=|$(;";
constexpr std::size_t kLongestMove = 60;  // In bytes, with wide separators.
constexpr int kNumbersInAMove = 6;        // In Botzone's notation.

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_letter(char c) { return detail::letter_number(c) >= 0; }

bool begins_with_square(std::string_view text) {
  take_any_of(text, " \t");
  return detail::take_square(text).has_value();
}

// Its separators may be dashes or crosses from outside ASCII, in any encoding.
std::optional<Move> take_typeset_move(std::string_view& text) {
  const std::string ascii = ascii_only(text.substr(0, kLongestMove));
  std::string_view rest = ascii;
  const auto move = take_move(rest);
  for (std::size_t left = ascii.size() - rest.size(); left > 0; text.remove_prefix(1)) {
    if (text.front() != '\x7f' && is_ascii(text.front())) --left;
  }
  return move;
}

// In "E2 a7-b7/b8" the first word only looks like a square.
bool ends_inside_another_move(std::string_view move, std::string_view after) {
  return move.find_first_of(" \t") != std::string_view::npos &&
         !take_any_of(after, "-/x").empty() && detail::take_square(after);
}

std::optional<Move> take_any_move(std::string_view& text, const Position& board) {
  if (std::string_view rest = text; const auto move = take_move(rest)) {
    if (ends_inside_another_move({text.begin(), rest.begin()}, rest)) return std::nullopt;
    text = rest;
    return move;
  }
  std::string_view rest = text;
  const auto move = parse_six_letters(take_letters(rest), board);
  if (!move) return take_typeset_move(text);
  text = rest;
  return move;
}

// 1-0 or 0-1, with any dash.
std::optional<Side> take_winner(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view white = take_digits(rest);
  const std::string_view dash = take_while(rest, [](char c) { return c == '-' || !is_ascii(c); });
  const std::string_view black = take_digits(rest);
  if (dash.empty() || !((white == "1" && black == "0") || (white == "0" && black == "1"))) {
    return std::nullopt;
  }
  text = rest;
  return white == "1" ? Side::white : Side::black;
}

class MoveLine {
 public:
  MoveLine(std::string_view& text, GameRecord& record, Punctuation punctuation)
      : text_(text), start_(text), record_(record), is_pgn_(punctuation == Punctuation::pgn) {}

  bool take() {
    while (!text_.empty() && text_.front() != '\n') {
      const char c = text_.front();
      if (!is_letter(c) && !detail::is_digit(c)) {
        take_sign(c);
      } else if (take_result()) {
        ended_ = true;
      } else if (ended_) {
        if (rest_of_line_is_play()) return true;
        skip_rest_of_line();  // As in "1-0 on time".
      } else if (is_letter(c)) {
        take_move_or_keyword();
      } else {
        take_number();
      }
    }
    take_line(text_);
    return ended_;
  }

 private:
  const Position& position() const { return record_.game().position(); }

  [[noreturn]] void fail_unreadable() const {
    const std::string_view read(start_.begin(), text_.begin());
    std::string_view word = start_.substr(read.find_last_of(" \t\n}") + 1);
    record_.game().fail_unreadable(take_word(word));
  }

  // A look at its beginning is usually enough, and far quicker.
  bool rest_of_line_is_play() const {
    std::string_view rest = text_.substr(0, 2 * kLongestMove);
    take_any_of(rest, "; ");
    return begins_with_square(rest) || take_winner(rest) || looks_like_play(peek_line(rest)) ||
           looks_like_play(peek_line(text_));
  }

  void skip_rest_of_line() { text_.remove_prefix(std::min(text_.find('\n'), text_.size())); }

  void take_sign(char c) {
    if (c == '{') {
      const std::string_view comment = take_comment(text_);
      if (record_.length() > 0) read_comment(comment, record_.tree.note(record_.tree.end()));
    } else if (c == '(' && (is_pgn_ || !begins_with_square(text_.substr(1)))) {
      skip_variation();
    } else if (begins_line_comment(text_) || (c == ';' && (is_pgn_ || !rest_of_line_is_play()))) {
      skip_rest_of_line();
    } else if (c == '*') {
      ended_ |= is_pgn_;  // Elsewhere it may be a bullet.
      text_.remove_prefix(1);
    } else if (begins_with_blank(text_) || kFiller.find(c) != std::string_view::npos) {
      text_.remove_prefix(1);
    } else {
      fail_unreadable();
    }
  }

  void skip_variation() {
    std::string_view rest = text_;
    std::size_t depth = 0;
    do {
      if (rest.empty()) throw InputError("a ( is not closed. Add the ).");
      const char c = rest.front();
      if (c == '{') {
        take_comment(rest);
      } else if (c == ';' && is_pgn_) {
        take_line(rest);
      } else {
        if (c == '(') check_nesting(++depth);
        if (c == ')') --depth;
        rest.remove_prefix(1);
      }
    } while (depth > 0);
    text_ = rest;
  }

  void take_number() {
    std::string_view rest = text_;
    take_digits(rest);
    const bool goes_on =
        rest.size() > 1 && (rest[0] == '-' || rest[0] == '/') && detail::is_digit(rest[1]);
    if (goes_on || ++numbers_ == kNumbersInAMove) fail_unreadable();
    text_ = rest;
  }

  void take_move_or_keyword() {
    std::string_view rest = text_;
    if (const auto move = take_any_move(rest, position())) {
      record_.add_move(*move);
      numbers_ = 0;
      if (is_pgn_) take_any_of(rest, "#");
    } else if (const std::string word = lower(take_letters(rest));
               word != "move" && word != "moves" &&
               !(rest.starts_with(':') && (parse_side(word) || word == "result"))) {
      fail_unreadable();
    }
    text_ = rest;
  }

  bool take_result() { return is_letter(text_.front()) ? take_result_in_words() : take_score(); }

  bool take_score() {
    if (take_prefix(text_, "1/2-1/2")) return true;  // The game has no draws, so it says nothing.
    const auto winner = take_winner(text_);
    if (winner) declare(*winner, Reason::unknown);
    return winner.has_value();
  }

  // "resigns", "White resigns", "Black wins".
  bool take_result_in_words() {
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
      declare(opponent(side.value_or(position().to_move())), Reason::resign);
    } else if (side && (verb == "wins" || verb == "won")) {
      declare(*side, Reason::unknown);
    } else {
      return false;
    }
    text_ = rest;
    return true;
  }

  void declare(Side winner, Reason reason) {
    if (record_.outcome && record_.outcome->winner != winner) {
      throw InputError("it gives the win to both sides. Correct one of the two results.");
    }
    if (!record_.outcome) record_.outcome = Outcome{winner, reason};
    if (record_.outcome->reason == Reason::unknown) record_.outcome->reason = reason;
  }

  std::string_view& text_;
  std::string_view start_;
  GameRecord& record_;
  bool is_pgn_;
  bool ended_ = false;
  int numbers_ = 0;  // Since the last move.
};

}  // namespace

bool take_move_line(std::string_view& text, GameRecord& record, Punctuation punctuation) {
  return MoveLine(text, record, punctuation).take();
}

std::optional<Square> parse_letters(std::string_view two, const Position& board) {
  if (two.size() != 2 || !is_letter(two[0]) || !is_letter(two[1])) return std::nullopt;
  const bool needs_capitals = std::max(board.width(), board.height()) > detail::kLetters;
  const auto number = [&](char c) {
    return detail::letter_number(c) + (needs_capitals && c <= 'Z' ? detail::kLetters : 0);
  };
  if (number(two[0]) >= board.width() || number(two[1]) >= board.height()) return std::nullopt;
  return Square(number(two[0]), board.height() - 1 - number(two[1]));
}

std::optional<Move> parse_six_letters(std::string_view six, const Position& board) {
  if (six.size() != 6) return std::nullopt;
  const auto from = parse_letters(six.substr(0, 2), board);
  const auto to = parse_letters(six.substr(2, 2), board);
  const auto arrow = parse_letters(six.substr(4), board);
  return from && to && arrow ? std::optional(Move{*from, *to, *arrow}) : std::nullopt;
}

bool is_next_title(std::string_view text, bool after_blank_line) {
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
  while (true) {
    const bool after_blank_line = skip_blanks_and_comments(text);
    if (text.empty() || begins_another(text)) return;
    // Words after a header's blank line are its game's.
    if (record.length() > 0 && is_next_title(text, after_blank_line)) return;
    if (take_move_line(text, record, punctuation)) return;
  }
}

}  // namespace amazons::host
