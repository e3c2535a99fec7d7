// The game on the board, the moves that were undone, and the games that it has replaced.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "core/referee/game_session.hpp"
#include "server/board/lineup.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostEarlierGames = 1000;

class GameHistory {
 public:
  // A game as far as it ever got.
  struct Line {
    // Throws InputError if the record's clock is not a time control.
    static Line of(const GameRecord& record, const PlayerMenu& menu, const Players& seated);

    GameSession session;
    std::optional<TimeControl> control;
    Lineup lineup;
    std::size_t number = 0;  // Among the earlier games.
  };

  explicit GameHistory(Line line) : session_(line.session), line_(std::move(line)) {}

  // As it stands, without what was undone.
  const GameSession& session() const { return session_; }
  const GameRecord& record() const { return session_.record(); }
  const Position& position() const { return session_.game().position(); }
  std::size_t ply() const { return session_.game().moves().size(); }
  bool over() const { return session_.over(); }

  const Line& line() const { return line_; }
  std::size_t length() const { return line_.session.game().moves().size(); }
  bool can_redo() const { return ply() < length() || (line_.session.over() && !over()); }
  // Newest first.
  const std::deque<Line>& earlier() const { return earlier_; }

  void replace(Line line);
  // Takes it out of the earlier games. Nothing if there is no such game.
  std::optional<Line> take_earlier(std::size_t number);

  // To a position of the line, taking back any resignation or forfeit.
  void go_to(std::size_t ply);
  // To the end of the line, with its result.
  void go_to_end() { session_ = line_.session; }

  // Lets `event` add a move or a result of these players to the game as it stands. If that departs
  // from moves that had been undone, the game that had them becomes an earlier one.
  void play_on(const Players& players, const std::function<void(GameSession&)>& event);

  void seat(Side side, const MenuItem& player);
  void set_limits(Side side, const PlayerLimits& limits) { session_.set_limits(side, limits); }
  void spend(Duration time);

 private:
  void archive();

  GameSession session_;
  Line line_;
  std::deque<Line> earlier_;
  std::size_t archived_ = 0;
};

}  // namespace amazons::host
