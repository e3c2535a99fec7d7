#include "web/seat.hpp"

namespace amazons::host {

void Seat::fill(const Candidate& candidate, const Position& start,
                const std::function<void()>& on_news) {
  auto bot = candidate.is_person() ? nullptr : std::make_unique<Thinker>(candidate, start, on_news);
  vacate();
  candidate_ = &candidate;
  bot_ = std::move(bot);
}

void Seat::vacate() {
  std::erase_if(leaving_, [](const auto& bot) { return bot->finished(); });
  if (!bot_) return;
  bot_->dismiss();
  leaving_.push_back(std::move(bot_));
}

Allowance Seat::allowance(const std::optional<GameClock>& control) const {
  const Allowance of_person{.margin = Milliseconds(0), .timeout = kForever};
  return status().allowance.value_or(of_person).overridden_by({.tc = control});
}

std::optional<Milliseconds> Seat::pace(const std::optional<GameClock>& control,
                                       Milliseconds by_default) const {
  if (const auto& level = candidate_->description().pace) return level;
  const Allowance own = allowance(std::nullopt);
  return control || own.limits_search() ? own.movetime : by_default;
}

}  // namespace amazons::host
