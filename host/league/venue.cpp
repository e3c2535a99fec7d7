#include "league/venue.hpp"

#include <thread>

#include "os/interrupt.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/journal/journal_follower.hpp"
#include "runner/now_playing.hpp"
#include "runner/slurm.hpp"

namespace amazons::host {
namespace {

constexpr std::chrono::seconds kBetweenListings{1};
constexpr std::chrono::seconds kBetweenQuestionsToSlurm{5};
constexpr std::string_view kJobFile = "slurm-job";

using OnGames = std::function<void(const Run&)>;

class LeagueObserver : public RunObserver {
 public:
  LeagueObserver(League& league, OpenRun& open, const OnGames& on_games)
      : league_(league), open_(open), on_games_(on_games) {}

  void on_position(const ScheduledGame& /*scheduled*/, const Game& /*game*/) override {}
  void on_game(const PlayedGame& /*game*/) override { has_news_ = true; }
  std::size_t cores_wanted() override { return league_.cores_taken(); }
  void on_tick() override {
    if (Clock::now() < next_listing_ || !std::exchange(has_news_, false)) return;
    open_.journal.sync();
    on_games_(open_.run);
    next_listing_ = Clock::now() + kBetweenListings;
  }

 private:
  League& league_;
  OpenRun& open_;
  const OnGames& on_games_;
  bool has_news_ = false;
  Instant next_listing_ = Clock::now() + kBetweenListings;
};

// While Slurm does not answer, the job may well be running.
bool may_be_running(League& league, const fs::path& folder) try {
  return is_file(folder / kJobFile) && is_in_slurm_queue(read_file(folder / kJobFile, kKiB));
} catch (const std::runtime_error& error) {
  league.note_fault(error.what());
  return true;
}

void await_job(League& league, const fs::path& folder, const OnGames& on_games) {
  JournalFollower journals(folder);
  for (Instant next_question = Clock::now() + kBetweenQuestionsToSlurm;;) {
    const bool asks = Clock::now() >= next_question;
    const bool has_ended = asks && !may_be_running(league, folder);
    if (asks) next_question = Clock::now() + kBetweenQuestionsToSlurm;
    if (journals.catch_up(UINT64_MAX).changed) on_games(journals.run());
    if (journals.run().games_left() == 0) return;
    if (has_ended)
      throw std::runtime_error(
          fmt::format("Slurm's job has ended with games left. See its logs in {}.", shown(folder)));
    for (const Instant until = Clock::now() + kBetweenListings; Clock::now() < until;
         throw_if_interrupted())
      std::this_thread::sleep_for(Milliseconds(50));
  }
}

}  // namespace

void Venue::play(League& league, const fs::path& folder, const OnGames& on_games) const {
  if (slurm_tasks && may_be_running(league, folder)) return await_job(league, folder, on_games);
  std::optional<OpenRun> open = reopen_run(folder, {}, {concurrency}, ignore_note);
  const Plan plan = open->run.plan();
  // In a final, its forfeits would move the others' ranks. The next try gives it another trial.
  if (const auto failed = std::ranges::find_if(plan.entries, &Entry::is_failed_by_machine);
      failed != plan.entries.end()) {
    const std::string fault =
        fmt::format("this machine cannot play {}: {}", failed->name, failed->problem.text());
    if (!plan.format->gives_marks) throw std::runtime_error(fault);
    league.note_fault(fault +
                      " It has no mark until that is mended and the league is started again.");
  }
  if (slurm_tasks && open->run.games_left() > 0) {
    open.reset();  // The tasks need the journal's locks.
    write_file(folder / kJobFile, submit_to_slurm(folder, plan, concurrency));
    return await_job(league, folder, on_games);
  }
  if (open->run.games_left() > 0) {
    LeagueObserver observer(league, *open, on_games);
    SnapshotWriter snapshot(open->run, std::nullopt, observer);
    play_run(open->run, open->journal, open->players, {concurrency}, snapshot);
  }
  on_games(open->run);
}

}  // namespace amazons::host
