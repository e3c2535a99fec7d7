#include "server/tables/table_bots.hpp"

namespace amazons::host {

void TableBots::fill_seat(const Table& table, Side side, bool starts) {
  const MenuItem& item =
      table.is_person(side) ? menu_.person() : *menu_.find_bot(table.occupant(side).name);
  starts ? seats_[side].fill(item, table.game().start(), on_news_) : seats_[side].reserve(item);
}

void TableBots::dismiss() {
  for (const Side side : kSides) seats_[side].vacate();
}

void TableBots::start_filler(const Table& table) {
  if (filler_.bot() == nullptr || filler_.status().problem)
    filler_.fill(menu_.hint_engine(), table.game().start(), on_news_);
}

const Seat& TableBots::seat_that_moves(const Table& table, Side side) const {
  return table.is_person(side) ? filler_ : seats_[side];
}

Instant TableBots::advance(Table& table) {
  table.set_time(table_time());
  for (const Side side : kSides) {
    const Seat& seat = seat_that_moves(table, side);
    const auto limits = seat.status().limits;
    table.set_terms(side, limits
                              ? std::optional(BotTerms{*limits, seat.item().description().movetime})
                              : std::nullopt);
  }
  follow_order(table);
  if (table.order()) {
    SeatedBot& bot = *seat_that_moves(table, table.to_move()).bot();
    const auto since = bot.status().thinking_since;
    table.note_thinking(since ? std::optional(table_time(*since)) : std::nullopt);
    if (const auto reply = bot.take_reply()) table.take_reply(*reply);
  }
  const Instant due(table.advance());
  follow_order(table);
  return due;
}

void TableBots::follow_order(const Table& table) {
  const auto& order = table.order();
  const std::uint64_t number = order ? order->number : 0;
  if (std::exchange(order_, number) == number) return;
  for (const Seat* seat : {&seats_.white, &seats_.black, &filler_}) {
    if (seat->bot() != nullptr) seat->bot()->cancel();
  }
  if (order)
    seat_that_moves(table, table.to_move())
        .bot()
        ->go({table.game(), order->search, order->allowed});
}

}  // namespace amazons::host
