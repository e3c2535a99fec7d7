#include "runner/runner.hpp"

#include <mutex>

#include "os/clock.hpp"
#include "os/interrupt.hpp"
#include "runner/blame.hpp"
#include "runner/parallel.hpp"
#include "runner/shared_sprt.hpp"

namespace amazons::host {

namespace {

constexpr auto kSyncInterval = std::chrono::seconds(2);

constexpr Milliseconds kBetweenLooks{100};

struct GameNotNeeded {};
struct CoreWanted {};

class Runner {
 public:
  Runner(Run& run, JournalWriter& journal, const AdmittedBots& players, const Workload& workload,
         RunObserver& observer)
      : run_(run),
        journal_(journal),
        players_(players),
        workload_(workload),
        observer_(observer),
        logs_(run.folder(), run.plan()) {
    if (workload.shard && run.plan().sprt) shared_sprt_.emplace(run, *workload.shard);
  }

  void play() {
    do {
      do {
        std::atomic<std::size_t> cores = 0;
        run_workers(
            std::min(workload_.concurrency, run_.schedule().size() - next_ + put_back_.size()),
            [&](const std::atomic<bool>& failed) { work(failed, cores++); }, [&] { tick(); });
      } while (replay_games_in_doubt());
    } while (run_.advance());
    journal_.finish();
    while (shared_sprt_ && shared_sprt_->is_held_up() && !shared_sprt_->is_deserted()) {
      throw_if_interrupted();
      std::this_thread::sleep_for(kBetweenLooks);
      tick();
    }
  }

 private:
  struct Watcher : GameObserver {
    Watcher(Runner& runner, const ScheduledGame& scheduled, const std::atomic<bool>& failed,
            std::size_t core)
        : runner(runner), scheduled(scheduled), failed(failed), core(core) {}

    void poll() override {
      if (failed || runner.decided_) throw GameNotNeeded{};
      if (core < runner.observer_.cores_wanted()) throw CoreWanted{};
    }
    void on_position(const Game& game) override { runner.observer_.on_position(scheduled, game); }

    Runner& runner;
    const ScheduledGame& scheduled;
    const std::atomic<bool>& failed;
    std::size_t core;
  };

  void work(const std::atomic<bool>& failed, std::size_t core) {
    std::optional<Worker> worker;
    while (const auto scheduled = take_game(failed, core)) {
      if (!worker) worker.emplace(run_.plan(), players_, logs_, false);
      try {
        if (!play_and_record(*worker, *scheduled, failed, core)) return;
      } catch (const CoreWanted&) {
        worker.reset();
        const std::scoped_lock lock(mutex_);
        put_back_.push_back(*scheduled);
      }
    }
  }

  // With no other game in progress, it shows whether a bot or the machine was at fault.
  bool replay_games_in_doubt() {
    if (in_doubt_.empty() || decided_) return false;
    const auto replay = [&](const std::atomic<bool>& failed) {
      for (const ScheduledGame& scheduled : std::exchange(in_doubt_, {})) {
        Worker worker(run_.plan(), players_, logs_, true);
        play_and_record(worker, scheduled, failed, SIZE_MAX);
      }
    };
    run_workers(1, replay, [&] { tick(); });
    return true;
  }

  // False if the worker should stop.
  bool play_and_record(Worker& worker, const ScheduledGame& scheduled,
                       const std::atomic<bool>& failed, std::size_t core) try {
    throw_if_interrupted();
    Watcher watcher(*this, scheduled, failed, core);
    const PlayedGame game = worker.play(scheduled, watcher);
    const std::scoped_lock lock(mutex_);
    if (decided_) return false;
    journal_.record(run_, game.record, scheduled.entries);
    decided_ = run_.sprt().has_ended();
    observer_.on_game(game);
    game_ended_.notify_all();
    return true;
  } catch (const InDoubt&) {
    const std::scoped_lock lock(mutex_);
    in_doubt_.push_back(scheduled);
    return false;
  } catch (const GameNotNeeded&) {
    return false;
  }

  // It waits while the next game depends on games in progress.
  std::optional<ScheduledGame> take_game(const std::atomic<bool>& failed, std::size_t core) {
    std::unique_lock lock(mutex_);
    while (!failed && (next_ < run_.schedule().size() || !put_back_.empty()) &&
           !run_.sprt().has_ended() && in_doubt_.empty()) {
      throw_if_interrupted();
      if (core < observer_.cores_wanted()) {
        game_ended_.wait_for(lock, kBetweenLooks);
        continue;
      }
      if (!put_back_.empty()) {
        ScheduledGame scheduled = put_back_.back();
        put_back_.pop_back();
        return scheduled;
      }
      if (!run_.needs(next_, workload_.shard)) {
        ++next_;
        continue;
      }
      // Both games of a pair are played, so that none is left half done.
      const bool is_ahead = shared_sprt_ && next_ % 2 == 0 && shared_sprt_->is_far_ahead();
      if (is_ahead && shared_sprt_->is_deserted()) break;
      if (auto scheduled = is_ahead ? std::nullopt : run_.playable(next_)) {
        ++next_;
        return scheduled;
      }
      game_ended_.wait_for(lock, kBetweenLooks);
    }
    return std::nullopt;
  }

  void tick() {
    if (Clock::now() > last_sync_ + kSyncInterval) {
      journal_.sync();
      last_sync_ = Clock::now();
    }
    const std::scoped_lock lock(mutex_);
    if (shared_sprt_) {
      shared_sprt_->catch_up();
      decided_ = run_.sprt().has_ended();
    }
    observer_.on_tick();
  }

  Run& run_;
  JournalWriter& journal_;
  const AdmittedBots& players_;
  Workload workload_;
  RunObserver& observer_;
  GameLogs logs_;
  std::optional<SharedSprt> shared_sprt_;
  std::mutex mutex_;
  std::condition_variable game_ended_;
  std::size_t next_ = 0;
  std::vector<ScheduledGame> in_doubt_;
  std::vector<ScheduledGame> put_back_;
  std::atomic<bool> decided_ = false;
  Instant last_sync_ = Clock::now();
};

}  // namespace

void play_run(Run& run, JournalWriter& journal, const AdmittedBots& players,
              const Workload& workload, RunObserver& observer) {
  Runner(run, journal, players, workload, observer).play();
}

}  // namespace amazons::host
