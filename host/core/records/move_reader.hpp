// Moves as people write them, among numbers, marks, comments, variations and a result.
#pragma once

#include "core/game/game_record.hpp"
#include "core/game/tree_cursor.hpp"

namespace amazons::host {

// PGN's `;` always begins a comment, and its `(` a variation. Elsewhere they may be punctuation.
enum class Punctuation : bool { loose, pgn };

// Reads one game's moves into its record. Whatever is not understood is an InputError.
class MoveReader {
 public:
  MoveReader(std::string_view& text, GameRecord& record, Punctuation punctuation)
      : text_(text),
        record_(record),
        cursor_(record.tree),
        is_pgn_(punctuation == Punctuation::pgn) {}

  // Takes a line, or more if a comment or a variation runs on. True if it ends the game with a
  // result.
  bool take_next_line();

 private:
  struct Variation {
    NodeId back = kRoot;  // Where the line around it goes on.
    bool has_move = false;
  };

  [[noreturn]] void fail_unreadable() const;
  Annotation& annotation();
  bool rest_of_line_is_play() const;

  void add_comment(std::string_view comment);
  void take_sign(char c);
  void take_line_comment();
  bool take_mark();
  void take_bracket();
  void close_variation();
  void take_number();
  void take_move_or_word();
  std::optional<Move> take_any_move(std::string_view& text);
  void play(Move move);
  void place_pending(bool before_move);
  bool take_result();
  bool take_result_in_words();
  void declare(Side winner, Reason reason);
  void take_closing_comment();

  std::string_view& text_;
  std::string_view start_;  // Of the line.
  GameRecord& record_;
  TreeCursor cursor_;
  bool is_pgn_;
  std::vector<Variation> variations_;  // Those that are open.
  Annotation pending_;                 // For the next move.
  bool before_move_ = false;           // After a move's number or a variation's bracket.
  bool after_empty_comment_ = false;   // Then the next is only words, whatever it looks like.
  bool ended_ = false;
  int numbers_ = 0;  // Since the last move.
  std::size_t values_ = 0;
};

}  // namespace amazons::host
