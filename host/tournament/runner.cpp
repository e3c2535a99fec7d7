#include "tournament/runner.hpp"

#include <mutex>

#include "process/interrupt.hpp"
#include "tournament/workers.hpp"

namespace amazons::host {

namespace {

constexpr auto kSyncInterval = std::chrono::seconds(2);

struct GameNotNeeded {};

class Runner {
 public:
  Runner(Run& run, Journal& journal, const std::vector<Contestant>& contestants,
         const Workload& workload, RunObserver& observer)
      : run_(run),
        journal_(journal),
        contestants_(contestants),
        workload_(workload),
        observer_(observer),
        logs_(run.folder(), contestants.size()) {}

  void play() {
    do {
      run_workers(
          std::min(workload_.concurrency, run_.schedule().size() - next_),
          [&](const std::atomic<bool>& failed) { work(failed); }, [&] { tick(); });
    } while (run_.advance());
    journal_.sync();
  }

 private:
  struct Watcher : Spectator {
    Watcher(Runner& runner, const Fixture& fixture, const std::atomic<bool>& failed)
        : runner(runner), fixture(fixture), failed(failed) {}

    void poll() override {
      if (failed || runner.decided_) throw GameNotNeeded{};
    }
    void on_position(const Game& game) override { runner.observer_.on_position(fixture, game); }

    Runner& runner;
    const Fixture& fixture;
    const std::atomic<bool>& failed;
  };

  void work(const std::atomic<bool>& failed) {
    GameTable table(run_.plan(), contestants_, logs_);
    while (const auto fixture = failed ? std::nullopt : take_fixture()) {
      throw_if_interrupted();
      Watcher watcher(*this, *fixture, failed);
      try {
        const PlayedGame game = table.play(*fixture, watcher);
        const std::scoped_lock lock(mutex_);
        if (decided_) return;
        journal_.record(run_, game.record, fixture->entries);
        decided_ = run_.sprt().verdict.has_value();
        observer_.on_game(game);
      } catch (const GameNotNeeded&) {
        return;
      }
    }
  }

  std::optional<Fixture> take_fixture() {
    const std::scoped_lock lock(mutex_);
    while (next_ < run_.schedule().size() && !run_.sprt().verdict) {
      if (const std::size_t id = next_++; run_.needs(id, workload_.shard)) {
        return run_.schedule().at(id);
      }
    }
    return std::nullopt;
  }

  void tick() {
    if (Clock::now() > last_sync_ + kSyncInterval) {
      journal_.sync();
      last_sync_ = Clock::now();
    }
    const std::scoped_lock lock(mutex_);
    observer_.on_tick();
  }

  Run& run_;
  Journal& journal_;
  const std::vector<Contestant>& contestants_;
  Workload workload_;
  RunObserver& observer_;
  LogKeeper logs_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::atomic<bool> decided_ = false;
  Instant last_sync_ = Clock::now();
};

}  // namespace

void play_run(Run& run, Journal& journal, const std::vector<Contestant>& contestants,
              const Workload& workload, RunObserver& observer) {
  Runner(run, journal, contestants, workload, observer).play();
}

}  // namespace amazons::host
