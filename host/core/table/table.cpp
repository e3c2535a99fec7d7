// What people ask of a table's game. Its turns are in table_turns.cpp, and its variations in
// table_lines.cpp.
#include "core/table/table.hpp"

#include <amazons/legality.hpp>
#include <amazons/notation.hpp>

#include "core/game/regions.hpp"
#include "core/game/tags.hpp"
#include "core/review/game_review.hpp"

namespace amazons::host {
namespace {

std::optional<TimeControl> time_control_of(const GameRecord& record) {
  PlayerLimits limits;
  if (record.clock) limits.set("tc", record.clock->tc, "the clock");
  return limits.tc;
}

}  // namespace

Table::Table(const GameRecord& record, const BySide<Occupant>& seated, Duration now,
             const std::optional<TableState>& state)
    : control_(time_control_of(record)),
      session_(record, control_),
      lineup_(record, seated),
      opening_moves_(opening_moves_of(record)),
      now_(now) {
  stays_paused_ = (record.length() > 0 || session_.spent() > Duration(0)) && would_run();
  is_awaited_ = {has_guest(), has_guest()};
  after_jump();
  if (!state) return;
  tempo_ = state->tempo;
  is_awaited_ = state->is_awaited;
  mode_ = state->mode == Mode::step || (state->mode == Mode::end && !only_bots()) ? resting_mode()
                                                                                  : state->mode;
  stays_paused_ = mode_ == Mode::paused && !only_bots() && would_run();
  lineup_.restore(state->credits, tree());
  for (const GameRecord& line : state->former) {
    if (const auto node = tree().find(line.game().moves()))
      former_.push_back({*node, line.outcome});
  }
  if (const auto node = state->undone ? tree().find(state->undone->game().moves()) : std::nullopt)
    undone_ = {*node, state->undone.value().outcome};
}

bool Table::has_guest() const {
  return occupant(Side::white).kind == Sitter::guest || occupant(Side::black).kind == Sitter::guest;
}

GameRecord Table::record() const {
  GameRecord record = session_.record();
  for (const Side side : kSides) record.names[side] = name(side);
  if (record.clock) record.clock->turn = session_.spent();
  return record;
}

TableState Table::state() const {
  const auto line_to = [&](const Ending& ending) {
    return GameRecord{.tree = GameTree(tree().game_to(ending.node)), .outcome = ending.outcome};
  };
  TableState state{.mode = mode_,
                   .tempo = tempo_,
                   .is_awaited = is_awaited_,
                   .credits = lineup_.credits(tree())};
  if (can_redo()) state.undone = line_to(undone_.value());
  std::ranges::transform(former_, std::back_inserter(state.former), line_to);
  return state;
}

void Table::play(Move move) {
  require_unfinished();
  if (!awaits_person()) throw Conflict("It is a bot's turn. Wait, or take over its side.");
  if (const auto cause = why_illegal(game().position(), move)) {
    throw InputError("{} is illegal: {}.", to_string(move), *cause);
  }
  if (mode_ == Mode::paused && time_left(to_move())) {
    throw Conflict("The clock is paused. Press Resume, and then make your move.");
  }
  judge({.answer = {move}, .used = time_running()});
  // Making an undone move again brings back the bot's answer to it too.
  if (!is_person(to_move()) && end_of_undone() != tree().end() && !outcome()) {
    go_to({tree().path_to(end_of_undone())[game().moves().size()], std::nullopt});
  }
  mode_ = Mode::play;
  stays_paused_ = false;
  ++revision_;
}

void Table::resign(Side side) {
  require_unfinished();
  if (!is_person(side)) throw Conflict("Only a person can resign. Take over that side first.");
  stop_clock();
  session_.declare_loss(side, Reason::resign, "");
  lineup_.credit_result();
  undone_.reset();
  last_turn_was_forfeited_ = false;
  after_jump();
}

bool Table::is_persons_turn(std::size_t ply) const {
  const Side first = game().start().to_move();
  return is_person(ply % 2 == 0 ? first : opponent(first));
}

bool Table::can_undo() const {
  return !has_guest() && (tree().end() != kRoot || (outcome() && game().position().has_move()));
}

bool Table::can_redo() const {
  if (has_guest() || outcome() || !undone_) return false;
  return undone_->node == tree().end() ? undone_->outcome.has_value()
                                       : tree().leads_to(tree().end(), undone_->node);
}

void Table::undo() {
  require_no_guest();
  if (!can_undo()) throw Conflict("There is no move to undo.");
  if (!can_redo()) undone_ = {tree().end(), outcome()};
  std::erase_if(former_, [&](const Ending& ending) { return ending.node == tree().end(); });
  std::size_t ply = game().moves().size();
  // A resignation or a forfeit is a step of its own.
  if (!outcome() || !game().position().has_move()) --ply;
  const bool a_bot_would_answer = !only_bots() && !is_persons_turn(ply);
  const bool takes_back_resignation = outcome() && outcome().value().reason == Reason::resign;
  if (a_bot_would_answer && !takes_back_resignation && ply > 0) --ply;
  go_to({tree().main_node(ply), std::nullopt});
  after_jump();
  // At the very start it would at once play over the moves that can be redone.
  if (!awaits_person() && !takes_back_resignation) mode_ = Mode::paused;
}

void Table::redo() {
  require_no_guest();
  if (!can_redo()) throw Conflict("There is no move to redo.");
  std::size_t ply = game().moves().size() + 1;
  if (!only_bots() && !is_persons_turn(ply)) ++ply;
  const std::vector<NodeId> path = tree().path_to(end_of_undone());
  go_to(ply >= path.size() ? undone_.value() : Ending{path[ply - 1], std::nullopt});
  after_jump();
}

void Table::seat(Side side, const Occupant& occupant) {
  const bool had_only_bots = only_bots();
  const bool is_guest = occupant.kind == Sitter::guest;
  if (side == to_move() || mode_ == Mode::fill || is_guest) stop_turn();
  lineup_.seat(side, occupant);
  terms_[side].reset();
  offer_.reset();
  // A clock that is not the game's was the last bot's own.
  if (!control_) session_.reset_clock(side);
  if (is_guest && !outcome()) {
    is_awaited_ = {true, true};
    stays_paused_ = false;
    if (tree().end() == kRoot) session_.spend(-session_.spent());
  }
  if (!has_guest()) is_awaited_ = {};
  if (!stays_paused_ && !(had_only_bots && only_bots())) mode_ = resting_mode();
  if (mode_ == Mode::paused) stop_turn();
  if (forfeit_is_open() && outcome().value().is_forfeit_by(side)) {
    go_to({tree().end(), std::nullopt});
    ++revision_;
  }
}

void Table::set_mode(Mode mode) {
  if (mode != Mode::play) require_no_guest();
  if (mode != Mode::paused) require_unfinished();
  if (mode == Mode::step && is_person(to_move())) {
    throw Conflict("It is a person's turn. Make the move, or give that side to a bot.");
  }
  if (mode == Mode::end && !only_bots()) {
    throw Conflict("A person is playing. Give both sides to bots first.");
  }
  if (mode == Mode::fill && !walled_apart(game().position())) {
    throw Conflict("The sides are not walled apart yet. Play on.");
  }
  if (mode == Mode::paused || mode == Mode::fill || mode_ == Mode::fill) stop_turn();
  mode_ = mode;
  stays_paused_ = mode == Mode::paused;
}

bool Table::can_offer(Proposal proposal, Side side) const {
  if (!has_guest() || offer_) return false;
  if (proposal == Proposal::rematch) return outcome().has_value();
  return !outcome() && is_person(side) && game().moves().size() >= (to_move() == side ? 2 : 1);
}

void Table::make_offer(Proposal proposal, Side side) {
  if (!can_offer(proposal, side)) {
    throw Conflict(
        "That cannot be asked for now. A takeback needs a move of yours in a game that goes on, "
        "and a rematch a game that is over.");
  }
  offer_ = {proposal, side};
  ++revision_;
}

void Table::answer_offer(Proposal proposal, Side side, bool accepts) {
  if (!offer_ || offer_->proposal != proposal) throw Conflict("That offer no longer stands.");
  const Side asker = offer_->by;
  if (accepts && side == asker) throw Conflict("Only your opponent can accept that.");
  offer_.reset();
  ++revision_;
  if (!accepts || proposal != Proposal::takeback) return;
  go_to({tree().main_node(game().moves().size() - (to_move() == asker ? 2 : 1)), std::nullopt});
  after_jump();
}

bool Table::would_run() const { return !outcome() && (!is_person(to_move()) || control_); }

void Table::require_unfinished() const {
  if (outcome()) throw Conflict("The game is over. Undo a move, or start a new game.");
}

void Table::require_no_guest() const {
  if (has_guest())
    throw Conflict(
        "A guest plays here, so the game is not yours alone. Ask them, or withdraw their link.");
}

void Table::go_to(const Ending& ending) {
  begin_turn();
  session_.go_to(ending.node);
  if (ending.outcome) session_.record_to_edit().outcome = ending.outcome;
  keep_opening();
}

// A review tells a run's opening by the moves' times. Where a new main line would mislead it, a tag
// says what holds.
void Table::keep_opening() {
  GameRecord& record = session_.record_to_edit();
  if (find_tag(record.tags, kOpeningMovesTag) == nullptr &&
      opening_moves_of(record) != opening_moves_) {
    record.tags.push_back({std::string(kOpeningMovesTag), std::to_string(opening_moves_)});
  }
}

void Table::after_jump() {
  begin_turn();
  mode_ = stays_paused_ ? Mode::paused : resting_mode();
  ++revision_;
}

}  // namespace amazons::host
