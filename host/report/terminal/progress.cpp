#include "report/terminal/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/notation.hpp>
#include <thread>
#include <utility>

#include "core/base/text.hpp"
#include "report/descriptions.hpp"
#include "report/terminal/board_picture.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostGamesListed = 200;  // A longer run gets a line now and then.
constexpr auto kLineInterval = std::chrono::seconds(5);
constexpr int kForfeitsShownEach = 3;
constexpr Milliseconds kShortestLook{150};
constexpr std::size_t kBarWidth = 20;

std::string clock_text(Duration duration) {
  const auto seconds = whole_ms(duration) / 1000;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string describe(const GameRecord& game, const BySide<std::string>& names) {
  const Outcome& outcome = game.outcome.value();
  return fmt::format("Game {}: {} ({}) beat {}, {} after {}", game.id,
                     excerpt(names[outcome.winner]), to_string(outcome.winner),
                     excerpt(names[opponent(outcome.winner)]), name_of(outcome.reason),
                     count_of(game.game().moves().size(), "move"));
}

}  // namespace

ProgressDisplay::ProgressDisplay(const Run& run, std::optional<std::size_t> shard, bool watch)
    : run_(run),
      watch_(watch),
      total_(run.games_left(shard)),
      forfeits_shown_(run.plan().entries.size()) {
  run.results().for_each([&](std::size_t, const Result& result) {
    wins_of_first_ += result.winning_entry() == 0 ? 1 : 0;
  });
}

ProgressDisplay::~ProgressDisplay() {
  picture_.clear();
  status_.clear();
  print("");
}

void ProgressDisplay::on_position(const ScheduledGame& scheduled, const Game& game) {
  if (!watch_) return;
  {
    const std::scoped_lock lock(screen_);
    if (watched_.value_or(scheduled.id) != scheduled.id) return;
    watched_ = scheduled.id;
    const auto& entries = run_.plan().entries;
    const auto& moves = game.moves();
    const std::string picture = fmt::format(
        "Game {}: Q {}, q {}\n{}{}\n", scheduled.id,
        excerpt(name_with_student(entries[scheduled.entries.white]), 25),
        excerpt(name_with_student(entries[scheduled.entries.black]), 25), draw_board(game, colour_),
        moves.empty() ? "" : fmt::format("Move {}: {}", moves.size(), to_string(moves.back())));
    // A picture that does not fit the window cannot be drawn over.
    const auto [columns, rows] = terminal_size();
    const bool fits =
        game.position().height() + 5 <= rows && 3 * game.position().width() + 3 <= columns;
    picture_ = terminal_ && fits ? picture : "";
    print(picture_.empty() ? picture + '\n' : "");
  }
  if (terminal_) std::this_thread::sleep_for(kShortestLook);
}

void ProgressDisplay::on_game(const PlayedGame& game) {
  const GameRecord& record = game.record;
  const Outcome& outcome = record.outcome.value();
  const BySide<std::size_t> entries = run_.schedule().at(record.id).entries;
  wins_of_first_ += entries[outcome.winner] == 0 ? 1 : 0;
  total_ = std::max(total_, ++done_);  // A knockout's ties add games.

  const std::scoped_lock lock(screen_);
  const bool watched = watched_ == record.id;
  const bool forfeit = is_fault(outcome.reason) &&
                       run_.plan().entries[entries[opponent(outcome.winner)]].can_start &&
                       forfeits_shown_[entries[opponent(outcome.winner)]]++ < kForfeitsShownEach;
  if (!watched && !forfeit && (terminal_ || total_ > kMostGamesListed)) return;
  std::string lasting = watched ? std::exchange(picture_, {}) : "";
  if (watched) watched_.reset();
  const BySide<std::string> names{name_with_student(run_.plan().entries[entries.white]),
                                  name_with_student(run_.plan().entries[entries.black])};
  lasting += describe(record, names) + (terminal_ ? "\n" : fmt::format(" [{}]\n", status()));
  if (forfeit) {
    lasting += indented(printable(outcome.detail.text()), 2) + '\n';
    if (!game.forfeit_log.empty())
      lasting += fmt::format("  Log: {}\n", excerpt(shown(game.forfeit_log), 1000));
  }
  last_line_ = Clock::now();
  print(lasting);
}

void ProgressDisplay::on_tick() {
  const std::scoped_lock lock(screen_);
  if (terminal_) {
    const auto width = static_cast<std::size_t>(std::max(terminal_size().columns - 4, 1));
    const std::string line = excerpt(bar() + status(), width) + '\n';
    if (std::exchange(status_, line) != line) print("");
  } else if (total_ > kMostGamesListed && Clock::now() > last_line_ + kLineInterval) {
    last_line_ = Clock::now();
    print(status() + '\n');
  }
}

std::string ProgressDisplay::status() const {
  const bool endless = run_.plan().games == kMostGames;
  std::string text = endless ? count_of(done_, "game") : fmt::format("{}/{}", done_, total_);
  if (run_.plan().entries.size() == 2 && !run_.spsa()) {
    const std::size_t games = run_.results().count();
    text += fmt::format(", score {}-{}", wins_of_first_, games - std::min(games, wins_of_first_));
  }
  if (run_.plan().sprt) return text + fmt::format(", LLR {:.2f}", run_.sprt().llr);
  if (done_ == 0 || done_ == total_) return text;
  const Duration each = (Clock::now() - start_) / done_;
  return text + fmt::format(", {} left", clock_text(each * (total_ - done_)));
}

std::string ProgressDisplay::bar() const {
  const double part = run_.plan().sprt ? std::abs(run_.sprt().llr) / kDecisiveLlr
                                       : static_cast<double>(done_) /
                                             static_cast<double>(std::max<std::size_t>(total_, 1));
  const auto filled = static_cast<std::size_t>(std::min(part, 1.0) * kBarWidth);
  return fmt::format("[{:-<{}}] ", std::string(filled, '#'), kBarWidth);
}

// `lasting` scrolls up; the picture and the bar below it are drawn over next time.
void ProgressDisplay::print(const std::string& lasting) {
  const std::string erase =
      lines_to_erase_ == 0 ? "" : fmt::format("\r\x1b[{}A\x1b[J", lines_to_erase_);
  const std::string passing = picture_ + status_;
  lines_to_erase_ = static_cast<std::size_t>(std::ranges::count(passing, '\n'));
  write_error(erase + lasting + passing);
}

}  // namespace amazons::host
