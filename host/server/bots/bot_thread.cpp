#include "server/bots/bot_thread.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/protocol/multipv_lines.hpp"
#include "players/stdio/launch_player.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kTimeToStop{300};  // Then it is killed, and started anew for its next move.
constexpr Milliseconds kBetweenReports{50};
constexpr std::size_t kErrorsShown = 8 * kKiB;

struct Abandoned {};

// An `info` line may give only some of the fields.
void merge(Info& known, const Info& news) {
  if (news.multipv > 1) return;
  if (news.depth > 0) known.depth = news.depth;
  if (news.nodes > 0) known.nodes = news.nodes;
  if (news.score) known.score = news.score;
  if (!news.text.empty()) known.text = excerpt(news.text, 300);
  if (!news.pv.empty()) {
    known.pv = news.pv;
    known.pv.resize(std::min(known.pv.size(), kMostMovesOfLine));
  }
}

std::string end_of_errors(Player& player) {
  const std::string errors = player.logs().errors;
  return printable(errors.substr(errors.size() - std::min(errors.size(), kErrorsShown)));
}

}  // namespace

class BotThread::Watch : public SearchMonitor {
 public:
  Watch(BotThread& bot, std::optional<std::uint64_t> ticket) : bot_(bot), ticket_(ticket) {}

  bool wanted() const { return !ticket_ || bot_.ticket_ == *ticket_; }
  const Info& info() const { return info_; }
  const MultiPvLines& rounds() const { return rounds_; }

  void on_start() override {
    info_ = {};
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
        bot_.status_.info = info_;
        bot_.status_.lines = rounds_.whole();
      });
    }
    return false;
  }

  void report(const Info& info) override {
    merge(info_, info);
    rounds_.add(info);
    has_news_ = true;
  }

 private:
  BotThread& bot_;
  std::optional<std::uint64_t> ticket_;  // None while it starts, which no cancel should undo.
  Info info_;
  MultiPvLines rounds_;
  bool has_news_ = false;
  Instant last_wanted_ = Clock::now();
  Instant next_report_;
};

BotThread::BotThread(const MenuItem& item, const Position& start, std::function<void()> on_news)
    : on_news_(std::move(on_news)), thread_([this, &item, start] { run(item, start); }) {}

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

void BotThread::run(const MenuItem& item, const Position& start) {
  try {
    play(item.built(), start);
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
      status_.info = watch.info();
      status_.lines = watch.rounds().latest();
      reply_ = std::move(reply);  // A copy would share its text with this thread.
    });
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch)
    // It is started anew for its next move.
  }
}

}  // namespace amazons::host
