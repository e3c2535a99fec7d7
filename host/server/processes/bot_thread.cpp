#include "server/processes/bot_thread.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "players/start_player.hpp"
#include "players/stdio/launch_player.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeToStop{300};  // Then it is killed, and started anew for its next move.
constexpr Milliseconds kBetweenReports{50};
constexpr std::size_t kErrorsShown = 8 * kKiB;

struct Abandoned {};

std::string end_of_errors(Player& player) {
  const std::string errors = player.logs().errors;
  return printable(errors.substr(errors.size() - std::min(errors.size(), kErrorsShown)));
}

}  // namespace

class BotThread::Watch : public SearchMonitor {
 public:
  Watch(BotThread& bot, std::optional<std::uint64_t> ticket) : bot_(bot), ticket_(ticket) {}

  bool wanted() const { return !ticket_ || bot_.ticket_ == *ticket_; }
  const SearchReports& reports() const { return reports_; }

  void on_start() override {
    reports_.info = {};
    bot_.publish([&] {
      if (!wanted()) return;
      bot_.status_.thinking_since = Clock::now();
      bot_.status_.info = {};
    });
  }

  bool should_stop() override {
    if (bot_.quitting_) throw Abandoned{};
    const Instant now = Clock::now();
    if (!wanted()) {
      if (now > last_wanted_ + kTimeToStop) throw Abandoned{};
      return true;
    }
    last_wanted_ = now;
    if (now >= next_report_ && std::exchange(has_news_, false)) {
      next_report_ = now + kBetweenReports;
      bot_.publish([&] {
        if (!wanted()) return;
        bot_.status_.info = reports_.info;
        bot_.status_.lines = reports_.rounds.whole();
      });
    }
    return false;
  }

  void report(const Info& info) override {
    reports_.add(info);
    has_news_ = true;
  }

 private:
  BotThread& bot_;
  std::optional<std::uint64_t> ticket_;  // None while it starts, which no cancel should undo.
  SearchReports reports_;
  bool has_news_ = false;
  Instant last_wanted_ = Clock::now();
  Instant next_report_;
};

const BuiltBot& BotToBuild::built() const {
  const std::scoped_lock lock(building_);
  if (!built_) built_ = build_();
  return *built_;
}

BotStarter starter_of(const std::shared_ptr<const BotToBuild>& bot) {
  return [bot](const Position& start, const std::function<void()>& on_news) {
    return std::make_unique<BotThread>(bot, start, on_news);
  };
}

BotThread::BotThread(const std::shared_ptr<const BotToBuild>& bot, const Position& start,
                     std::function<void()> on_news)
    : on_news_(std::move(on_news)), thread_([this, bot, start] { run(*bot, start); }) {}

void BotThread::go(const MoveRequest& request) {
  cancel();
  const std::scoped_lock lock(mutex_);
  job_ = Job{request.game, request.search, request.allowed};
  woken_.notify_one();
}

void BotThread::cancel() {
  const std::scoped_lock lock(mutex_);
  ++ticket_;
  job_.reset();
  reply_.reset();
  status_.lines.clear();
  status_.thinking_since.reset();
}

void BotThread::quit() {
  const std::scoped_lock lock(mutex_);
  quitting_ = true;
  woken_.notify_one();
}

BotThread::Status BotThread::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

std::optional<MoveReply> BotThread::take_reply() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(reply_, std::nullopt);
}

void BotThread::publish(const std::function<void()>& change) {
  {
    const std::scoped_lock lock(mutex_);
    change();
  }
  on_news_();
}

void BotThread::run(const BotToBuild& bot, const Position& start) {
  try {
    play(bot.built(), start);
  } catch (const Failed& error) {
    publish([&] { status_ = {.problem = error.failure()}; });
  } catch (const std::exception& error) {
    publish([&] { status_ = {.problem = Failure{error.what()}}; });
  } catch (const Abandoned&) {    // NOLINT(bugprone-empty-catch): nobody waits for it.
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the server is stopping.
  }
  finished_ = true;
}

void BotThread::play(const BuiltBot& built, const Position& start) {
  const auto player = make_stdio_player(built);
  Watch starting(*this, std::nullopt);
  player->connect(starting);
  if (!player->identity().can_play(start)) {
    throw InputError("it plays only {}. Begin such a game, or choose another player.",
                     player->identity().describe_boards());
  }
  set_options(*player, built.spec);
  begin_game(*player, built.spec, std::random_device{}());
  publish([&] { status_.limits = limits_for(built.spec); });

  while (true) {
    if (built.spec.sandbox)
      player->pause();  // It is somebody else's, and gets no time off its turn.
    std::unique_lock lock(mutex_);
    woken_.wait(lock, [&] { return job_ || quitting_; });
    if (quitting_) return;
    const Job job = *std::exchange(job_, std::nullopt);
    const std::uint64_t ticket = ticket_;
    lock.unlock();
    player->restart(starting);  // Here, so that it is off its clock.
    answer(*player, job, ticket);
  }
}

void BotThread::answer(Player& player, const Job& job, std::uint64_t ticket) {
  Watch watch(*this, ticket);
  try {
    MoveReply reply = player.ask({job.game, job.search, job.allowed}, watch);
    std::string errors = end_of_errors(player);
    publish([&] {
      status_.errors = std::move(errors);
      if (!watch.wanted()) return;
      status_.thinking_since.reset();
      status_.info = watch.reports().info;
      status_.lines = watch.reports().rounds.latest();
      reply_ = std::move(reply);  // A copy would share its text with this thread.
    });
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch)
    // It is started anew for its next move.
  }
}

}  // namespace amazons::host
