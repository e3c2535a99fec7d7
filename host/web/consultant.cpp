#include "web/consultant.hpp"

#include <utility>

#include "base/text.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kInterestLasts{2000};  // A tab in the background asks only once a second.
constexpr Milliseconds kLongestOverrun{30'000};

}  // namespace

void Consultant::ask(const Game& game, Milliseconds time) {
  if (seat_.bot() == nullptr) seat_.fill(engine_, game.start(), on_news_);
  seat_.bot()->pose({game, {.movetime = time.count()}, time + kLongestOverrun});
  busy_ = true;
}

void Consultant::cancel() {
  if (std::exchange(busy_, false)) seat_.bot()->cancel();
}

std::optional<Answer> Consultant::take_answer() {
  if (!busy_) return std::nullopt;
  const auto reply = seat_.bot()->take_reply();
  problem_ = reply && reply->forfeit ? printable(reply->forfeit->what()) : seat_.status().problem;
  if (problem_) leave();
  if (problem_ || !reply) return std::nullopt;
  busy_ = false;
  return reply->answer;
}

std::string Consultant::take_problem() {
  return std::exchange(problem_, std::nullopt).value_or("");
}

void Consultant::note_interest() { wanted_until_ = Clock::now() + kInterestLasts; }

Instant Consultant::leave_if_unwanted() {
  if (wanted()) return wanted_until_;
  leave();
  problem_.reset();
  return Clock::now() + kForever;
}

void Consultant::leave() {
  seat_.vacate();
  busy_ = false;
}

}  // namespace amazons::host
