// What people ask of the board. The turns themselves are in board_turns.cpp.
#include "server/board/board.hpp"

#include <amazons/legality.hpp>

#include "core/base/errors.hpp"
#include "core/game/regions.hpp"
#include "server/conflict.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeForHint{700};

}  // namespace

std::int64_t first_serial_number() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

Board::Board(const PlayerMenu& menu, const Game& game, const Players& players,
             std::function<void()> on_news)
    : menu_(menu),
      on_news_(std::move(on_news)),
      history_(GameHistory::Line::of({.tree = GameTree(game)}, menu, players)),
      revision_(first_serial_number()) {
  for (const Side side : kSides) fill_seat(seats_[side], *players[side]);
  after_jump();
}

GameRecord Board::record() const {
  GameRecord record = history_.record();
  for (const Side side : kSides) record.names[side] = history_.line().lineup.name(side, record);
  if (record.clock) record.clock->turn = history_.session().spent() + time_running();
  return record;
}

void Board::play(Move move) {
  require_unfinished();
  if (!awaits_person()) throw Conflict("It is a bot's turn. Wait, or take over its side.");
  if (const auto cause = why_illegal(history_.position(), move)) {
    throw InputError("{} is illegal: {}.", to_string(move), *cause);
  }
  if (mode_ == Mode::paused && time_left(to_move())) {
    throw Conflict("The clock is paused. Press Resume, and then make your move.");
  }
  judge({.answer = {move}, .used = time_running()});
  // The move had been undone, and so the bot's answer to it is known.
  if (!awaits_person() && history_.ply() < history_.length()) history_.go_to(history_.ply() + 1);
  mode_ = Mode::play;
  stays_paused_ = false;
  ++revision_;
}

void Board::resign(Side side) {
  require_unfinished();
  if (!is_person(side)) throw Conflict("Only a person can resign. Take over that side first.");
  stop_clock();
  history_.play_on(seated(),
                   [&](GameSession& session) { session.declare_loss(side, Reason::resign, ""); });
  last_turn_was_forfeited_ = false;
  after_jump();
}

bool Board::is_persons_turn(std::size_t ply) const {
  const Side first = history_.record().game().start().to_move();
  return is_person(ply % 2 == 0 ? first : opponent(first));
}

bool Board::can_undo() const {
  return history_.ply() > 0 || (history_.over() && history_.position().has_move());
}

void Board::undo() {
  if (!can_undo()) throw Conflict("There is no move to undo.");
  stop_turn();
  std::size_t ply = history_.ply();
  // A resignation or a forfeit is a step of its own.
  if (!history_.over() || !history_.position().has_move()) --ply;
  const bool a_bot_would_answer = !only_bots() && !is_persons_turn(ply);
  const bool takes_back_resignation =
      history_.over() && history_.record().outcome->reason == Reason::resign;
  if (a_bot_would_answer && !takes_back_resignation && ply > 0) --ply;
  history_.go_to(ply);
  after_jump();
  // At the very start it would at once play over the moves that can be redone.
  if (!awaits_person() && !takes_back_resignation) mode_ = Mode::paused;
}

void Board::redo() {
  if (!history_.can_redo()) throw Conflict("There is no move to redo.");
  stop_turn();
  std::size_t ply = history_.ply() + 1;
  if (!only_bots() && !is_persons_turn(ply)) ++ply;
  if (ply >= history_.length()) {
    history_.go_to_end();
  } else {
    history_.go_to(ply);
  }
  after_jump();
}

void Board::play_on_from(const Game& game) {
  stop_turn();
  history_.go_to(shared_moves(game, history_.line().session.game()));
  while (history_.ply() < game.moves().size()) {
    const Move move = game.moves()[history_.ply()];
    history_.play_on({&menu_.person(), &menu_.person()}, [&](GameSession& session) {
      session.go_to(session.record_to_edit().tree.add(session.record().tree.end(), move));
    });
    last_turn_was_forfeited_ = false;
  }
  stays_paused_ = false;
  after_jump();
}

void Board::begin(const GameRecord& record) {
  put_on_board(GameHistory::Line::of(record, menu_, players_named_in(record, menu_, seated())));
}

void Board::begin_again() {
  GameRecord again{.tree = GameTree(Game(history_.record().game().start()))};
  if (const auto& clock = history_.record().clock) again.clock = {clock->tc};
  begin(again);
}

void Board::restore(std::size_t number) {
  auto line = history_.take_earlier(number);
  if (!line) throw Conflict("That game is no longer in the list. Open it again.");
  put_on_board(std::move(*line));
}

void Board::put_on_board(GameHistory::Line line) {
  stop_turn();
  history_.replace(std::move(line));
  for (const Side side : kSides) fill_seat(seats_[side], *seated()[side]);
  hint_engine_.vacate();
  last_turn_was_forfeited_ = false;
  ++serial_;
  // A game that has been opened is looked at first. No bot moves and no clock runs until asked.
  const bool has_begun = history_.ply() > 0 || history_.session().spent() > Duration(0);
  const bool would_run = !awaits_person() || history_.line().control;
  stays_paused_ = has_begun && would_run && !history_.over();
  after_jump();
}

void Board::give_seat(Side side, const MenuItem& item) {
  const bool had_only_bots = only_bots();
  if (side == to_move() || mode_ == Mode::fill) stop_turn();
  fill_seat(seats_[side], item);
  history_.seat(side, item);
  if (!stays_paused_ && !(had_only_bots && only_bots())) mode_ = resting_mode();
  if (mode_ == Mode::paused) stop_turn();
  if (forfeit_is_open() && history_.record().outcome.value().is_forfeit_by(side)) {
    history_.go_to(history_.ply());
    begin_turn();
    ++revision_;
  }
}

void Board::set_mode(Mode mode) {
  if (mode != Mode::paused) require_unfinished();
  if (mode == Mode::step && is_person(to_move())) {
    throw Conflict("It is a person's turn. Make the move, or give that side to a bot.");
  }
  if (mode == Mode::end && !only_bots()) {
    throw Conflict("A person is playing. Give both sides to bots first.");
  }
  if (mode == Mode::fill && !walled_apart(history_.position())) {
    throw Conflict("The sides are not walled apart yet. Play on.");
  }
  if (mode == Mode::paused || mode == Mode::fill || mode_ == Mode::fill) stop_turn();
  if (mode == Mode::fill) start_hint_engine();
  mode_ = mode;
  stays_paused_ = mode == Mode::paused;
}

void Board::ask_hint() {
  require_unfinished();
  if (mode_ == Mode::fill) throw Conflict("The game is being played out. Pause it first.");
  start_hint_engine();
  hint_engine_.bot()->go({history_.record().game(), {.movetime = kTimeForHint.count()}});
  awaits_hint_ = true;
  hint_.reset();
}

void Board::require_unfinished() const {
  if (history_.over()) throw Conflict("The game is over. Undo a move, or start a new game.");
}

void Board::fill_seat(Seat& seat, const MenuItem& item) {
  seat.fill(item, history_.record().game().start(), on_news_);
}

void Board::start_hint_engine() {
  if (hint_engine_.bot() == nullptr || hint_engine_.status().problem) {
    fill_seat(hint_engine_, menu_.hint_engine());
  }
}

void Board::after_jump() {
  begin_turn();
  mode_ = stays_paused_ ? Mode::paused : resting_mode();
  ++revision_;
}

}  // namespace amazons::host
