#include "server/bots/seat.hpp"

namespace amazons::host {

void Seat::fill(const MenuItem& item, const Position& start, const std::function<void()>& on_news) {
  auto bot = item.is_person() ? nullptr : std::make_unique<BotThread>(item, start, on_news);
  vacate();
  item_ = &item;
  bot_ = std::move(bot);
}

void Seat::vacate() {
  std::erase_if(leaving_, [](const auto& bot) { return bot->finished(); });
  if (!bot_) return;
  bot_->quit();
  leaving_.push_back(std::move(bot_));
}

PlayerLimits Seat::limits(const std::optional<TimeControl>& control) const {
  const PlayerLimits of_person{.margin = Milliseconds(0), .timeout = kForever};
  return status().limits.value_or(of_person).overridden_by({.tc = control});
}

std::optional<Milliseconds> Seat::movetime(const std::optional<TimeControl>& control,
                                           Milliseconds by_default) const {
  if (const auto& level = item_->description().movetime) return level;
  const PlayerLimits own = limits(std::nullopt);
  return control || own.limits_search() ? own.movetime : by_default;
}

}  // namespace amazons::host
