#include "server/bots/seat.hpp"

namespace amazons::host {

void Seat::fill(const MenuItem& item, const Position& start, const std::function<void()>& on_news) {
  auto bot = item.is_person() ? nullptr : item.starter()(start, on_news);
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

}  // namespace amazons::host
