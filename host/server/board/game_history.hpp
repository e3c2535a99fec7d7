// The game on the board, the moves that were undone, and the games that it has replaced.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "players/game_session.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostEarlierGames = 1000;

class GameHistory {
 public:
  // Nothing for a clock that has not run yet.
  using Clocks = BySide<std::optional<Duration>>;

  // A game as far as it ever got.
  struct Line {
    GameRecord record;
    std::optional<TimeControl> control = std::nullopt;
    std::vector<Clocks> clocks = {};  // At each position.
    std::size_t number = 0;           // Among the earlier games.
  };

  explicit GameHistory(const Game& game) { replace({.record = {.game = game}}); }

  // As it stands, without what was undone.
  const GameRecord& record() const { return record_; }
  const Position& position() const { return record_.game.position(); }
  std::size_t ply() const { return record_.game.moves().size(); }
  bool over() const { return record_.outcome.has_value(); }
  const Clocks& clocks() const { return line_.clocks[ply()]; }

  const Line& line() const { return line_; }
  std::size_t length() const { return line_.record.game.moves().size(); }
  Game game_at(std::size_t ply) const;
  bool can_redo() const { return ply() < length() || (line_.record.outcome && !over()); }

  // Newest first.
  const std::deque<Line>& earlier() const { return earlier_; }

  void replace(Line line);
  // False if there is no such game.
  bool restore(std::size_t number);

  // To a position of the line, taking back any resignation or forfeit.
  void go_to(std::size_t ply);
  // To the end of the line, with its result.
  void go_to_end() { record_ = line_.record; }

  // Writes down the one move or result that this referee has added to the game as it stands.
  void write(const GameSession& session, const Clocks& clocks);

  void name(Side side, const std::string& name);
  void reset_clock(Side side);

 private:
  void archive();

  Line line_;
  GameRecord record_;
  std::deque<Line> earlier_;
  std::size_t archived_ = 0;
};

}  // namespace amazons::host
