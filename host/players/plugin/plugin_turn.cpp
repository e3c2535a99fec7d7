#include "players/plugin/plugin_turn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/abi.hpp>
#include <bit>
#include <cstring>

#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

// Asking the monitor costs a system call, and a plugin may ask at every node.
constexpr Milliseconds kPollInterval{1};

int empty_squares(const Position& position) {
  int count = 0;
  for (int y = 0; y < position.height(); ++y) {
    for (int x = 0; x < position.width(); ++x) count += position.at({x, y}) == Cell::empty ? 1 : 0;
  }
  return count;
}

}  // namespace

std::optional<Duration> time_budget(const SearchLimits& limits, const Position& position) {
  if (limits.infinite) return std::nullopt;
  std::optional<Duration> budget;
  if (limits.movetime) {
    // A little is kept back for the answer to travel.
    const Duration movetime = Milliseconds(*limits.movetime);
    budget = movetime - std::min<Duration>(movetime / 20, Milliseconds(5));
  }
  if (const auto clock_ms = limits.clock[position.to_move()]) {
    // A side has at most half the empty squares' worth of moves left, and the last need no thought.
    const int moves_left = std::max(empty_squares(position) / 3, 6);
    const Duration clock = Milliseconds(*clock_ms);
    const Duration increment = Milliseconds(limits.increment[position.to_move()]);
    const Duration share = std::min(clock / moves_left + increment * 3 / 4, clock / 2);
    budget = std::min(budget.value_or(share), share);
  }
  return budget;
}

PluginTurn::PluginTurn(const MoveRequest& request, SearchMonitor& monitor, std::uint64_t seed)
    : position_(request.game.position()),
      monitor_(monitor),
      give_up_(start_ + request.allowed),
      next_poll_(start_ + kPollInterval) {
  const SearchLimits& limits = request.search;
  const auto budget = time_budget(limits, position_);
  budget_end_ = start_ + budget.value_or(kForever);

  const auto squares = static_cast<std::size_t>(position_.width()) * position_.height();
  boards_.resize(2 * squares);
  position_.copy_cells(boards_.data());
  request.game.start().copy_cells(&boards_[squares]);
  // The two types are laid out alike, and converting each move would slow every turn of a game.
  static_assert(std::bit_cast<Move>(to_abi({{1, 2}, {3, 4}, {5, 6}})) ==
                Move{{1, 2}, {3, 4}, {5, 6}});
  const std::vector<Move>& moves = request.game.moves();
  history_.resize(moves.size());
  if (!moves.empty()) std::memcpy(history_.data(), moves.data(), moves.size() * sizeof(Move));

  for (const Move move : request.search_moves) search_moves_.push_back(to_abi(move));
  search_list_ = {search_moves_.data(), search_moves_.size()};

  // In the ABI a zero means "not set".
  const auto limit = [](std::optional<std::int64_t> value) {
    return value ? std::max<std::int64_t>(*value, 1) : 0;
  };
  const Side side = position_.to_move();
  request_ = {
      .size = sizeof request_,
      .width = position_.width(),
      .height = position_.height(),
      .side = static_cast<std::int32_t>(amazon_of(side)),
      .board = boards_.data(),
      .start_board = &boards_[squares],
      .history = history_.data(),
      .history_length = history_.size(),
      .budget_ms = budget ? limit(whole_ms(*budget)) : 0,
      .movetime_ms = limit(limits.movetime),
      .clock_ms = limit(limits.clock[side]),
      .increment_ms = limits.increment[side],
      .opponent_clock_ms = limit(limits.clock[opponent(side)]),
      .opponent_increment_ms = limits.increment[opponent(side)],
      .nodes = limit(limits.nodes),
      .depth = limit(limits.depth),
      .seed = seed,
      .legal_moves = [](const amazons_request* request,
                        std::size_t* count) { return of(request).legal_moves(count); },
      .should_stop =
          [](const amazons_request* request) {
            const Instant now = Clock::now();
            return now >= of(request).budget_end_ || of(request).stop_requested(now) ? 1 : 0;
          },
      .stop_requested =
          [](const amazons_request* request) {
            return of(request).stop_requested(Clock::now()) ? 1 : 0;
          },
      .report = [](const amazons_request* request,
                   const amazons_info* info) { of(request).report(*info); },
      .extension = [](const amazons_request* request, const char* name) -> const void* {
        const amazons_move_list& list = of(request).search_list_;
        return list.length > 0 && std::string_view(name) == "searchmoves" ? &list : nullptr;
      },
      .host = this,
  };
}

PluginTurn& PluginTurn::of(const amazons_request* request) {
  return *static_cast<PluginTurn*>(request->host);
}

const amazons_move* PluginTurn::legal_moves(std::size_t* count) {
  if (legal_moves_.empty()) {
    position_.for_each_move([&](Move move) { legal_moves_.push_back(to_abi(move)); });
  }
  *count = legal_moves_.size();
  return legal_moves_.data();
}

bool PluginTurn::stop_requested(Instant now) noexcept {
  if (stopping_ || now < next_poll_) return stopping_;
  next_poll_ = now + kPollInterval;
  try {
    throw_if_interrupted();
    stopping_ = now > give_up_ || monitor_.should_stop();
  } catch (...) {
    abandoned_ = std::current_exception();
    stopping_ = true;
  }
  return stopping_;
}

void PluginTurn::report(const amazons_info& theirs) noexcept {
  amazons_info ours{};
  std::memcpy(&ours, &theirs, std::min<std::size_t>(theirs.size, sizeof ours));
  try {
    Info info{.depth = ours.depth,
              .nodes = ours.nodes,
              .time = whole_ms(Clock::now() - start_),
              .multipv = ours.line_number,
              .text = ours.text == nullptr ? "" : ours.text};
    if (ours.share > 0)
      info.share = static_cast<std::int64_t>(std::min(ours.share, 1.0) * kWholeShare);
    if (ours.score_kind != AMAZONS_SCORE_NONE) {
      info.score = Score{ours.score, ours.score_kind == AMAZONS_SCORE_PROVEN};
      if (info.multipv <= 1) score_ = info.score;
    }
    for (std::uint32_t i = 0; i < ours.line_length; ++i) info.pv.push_back(from_abi(ours.line[i]));
    monitor_.report(info);
  } catch (...) {
    abandoned_ = std::current_exception();
    stopping_ = true;
  }
}

void PluginTurn::rethrow_if_abandoned() const {
  if (abandoned_) std::rethrow_exception(abandoned_);
}

BestMove PluginTurn::read(const amazons_answer& answer) const {
  if (answer.resign != 0) return {std::nullopt, score_};
  const Move move = from_abi(answer.move);
  for (const Square square : {move.from, move.to, move.arrow}) {
    // Such a square may have no name, so the referee could not be told of it.
    if (!position_.contains(square)) {
      throw Forfeit(Reason::illegal_move,
                    fmt::format("its move uses x = {}, y = {}, which is off the {}x{} board.",
                                square.x, square.y, position_.width(), position_.height()));
    }
  }
  return {move, score_};
}

}  // namespace amazons::host
