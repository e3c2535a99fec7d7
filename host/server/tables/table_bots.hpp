// Carries a table's orders to its bots, and their news back.
#pragma once

#include <functional>

#include "core/table/table.hpp"
#include "server/bots/seat.hpp"

namespace amazons::host {

// The moment as a table counts it.
inline Duration table_time(Instant instant = Clock::now()) { return instant.time_since_epoch(); }

class TableBots {
 public:
  // `on_news` is called from other threads when it is time to call advance.
  TableBots(const PlayerMenu& menu, std::function<void()> on_news)
      : menu_(menu), on_news_(std::move(on_news)) {}

  const Seat& seat(Side side) const { return seats_[side]; }
  // It moves for people in Mode::fill.
  const Seat& filler() const { return filler_; }

  // With a fresh process, if the table has a bot there.
  void fill_seat(const Table& table, Side side, bool starts = true);
  void dismiss();
  void start_filler(const Table& table);

  // Returns when to call it again at the latest.
  Instant advance(Table& table);

 private:
  const Seat& seat_that_moves(const Table& table, Side side) const;
  void follow_order(const Table& table);

  const PlayerMenu& menu_;
  std::function<void()> on_news_;
  BySide<Seat> seats_;
  Seat filler_;
  std::uint64_t order_ = 0;  // The one that a bot is working on, if any.
};

}  // namespace amazons::host
