#include "players/check/trial.hpp"

#include <fmt/format.h>

#include <amazons/random.hpp>

#include "os/clock.hpp"
#include "players/play_game.hpp"
#include "players/start_player.hpp"

namespace amazons::host {

namespace {

class RandomMover : public Player {
 public:
  explicit RandomMover(Random& random) : random_(random) {}
  const Identity& identity() const override { return identity_; }
  void new_game() override {}

 private:
  BestMove choose(const MoveRequest& request, SearchMonitor& /*monitor*/) override {
    return {random_move(request.game.position(), random_)};
  }

  Random& random_;
  Identity identity_;
};

struct TrialOver {};

// Counts the player's moves, and ends the game once it has been tried enough.
class TrialObserver : public GameObserver {
 public:
  TrialObserver(const Trial& trial, const GameSession& session, TrialResult& result)
      : trial_(trial), session_(session), result_(result) {}

  void on_position(const Game& game) override {
    if (game.moves().size() > trial_.opening.moves().size() && session_.to_move() != trial_.side) {
      ++result_.moves;
      result_.slowest = std::max(result_.slowest, session_.last_note().time.value());
    }
    if (result_.moves >= trial_.most_moves || Clock::now() >= end_) throw TrialOver{};
  }

 private:
  const Trial& trial_;
  const GameSession& session_;
  TrialResult& result_;
  Instant end_ = Clock::now() + trial_.longest;
};

}  // namespace

TrialResult play_trial(Player& player, const PlayerSpec& spec, const Trial& trial) {
  Random random(static_cast<std::uint64_t>(trial.side));
  RandomMover random_mover(random);
  BySide<Player*> players{&random_mover, &random_mover};
  players[trial.side] = &player;
  GameSession session(trial.opening, {});
  session.set_limits(trial.side, trial.limits);

  TrialResult result;
  try {
    begin_game(player, spec, random.next());
    TrialObserver observer(trial, session, result);
    play_game(session, players, observer);
  } catch (const Forfeit& forfeit) {
    session.declare_loss(trial.side, forfeit);
  } catch (const TrialOver&) {  // NOLINT(bugprone-empty-catch): the game needs no result.
  }

  const auto& outcome = session.record().outcome;
  if (!outcome || outcome->winner == trial.side) return result;
  result.resigned = outcome->reason == Reason::resign;
  if (is_fault(outcome->reason)) {
    Failure failure = outcome->detail;
    failure.cause = fmt::format("{} at move {}: {}", name_of(outcome->reason),
                                session.game().moves().size() + 1, failure.cause);
    if (outcome->reason == Reason::crash)
      failure.cause += " The position was " + to_fen(session.game().position());
    result.fault = Forfeit(outcome->reason, failure);
    player.discard();
  }
  return result;
}

std::optional<Game> board_for_trial(const Identity& identity, const std::optional<Game>& wanted) {
  if (wanted && identity.can_play(wanted->start()))
    return identity.takes_openings ? *wanted : Game(wanted->start());
  if (auto usual = named_start(identity.usual_board)) return Game(*usual);
  for (const NamedStart& named : kNamedStarts) {
    if (Position start = parse_fen(named.fen); identity.can_play(start)) return Game(start);
  }
  return std::nullopt;
}

bool cannot_start_for_a_move(Player& player, const PlayerSpec& spec, Game game) {
  const int positions = player.identity().takes_openings ? 4 : 2;
  if (!spec.kind->is_foreign || !game.position().has_move()) return false;
  Random random(0);
  for (int i = 0; i < positions && game.position().has_move(); ++i) {
    const auto fault =
        play_trial(player, spec, {game, game.position().to_move(), limits_for(spec), 1}).fault;
    if (!fault || fault->reason() != Reason::crash) return false;
    game.play(random_move(game.position(), random));
  }
  return true;
}

Failure first_fault(Player& player, const PlayerSpec& spec, const Game& board) {
  for (const Side side : kSides) {
    const Trial trial{board, side, limits_for(spec), 1};
    if (auto fault = play_trial(player, spec, trial).fault) return fault->failure();
  }
  return {};
}

}  // namespace amazons::host
