// A bot's process at the board, with a thread that talks to it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "bots/spec/program.hpp"
#include "players/player.hpp"
#include "server/bots/seated_bot.hpp"

namespace amazons::host {

class BotToBuild {
 public:
  explicit BotToBuild(std::function<BuiltBot()> build) : build_(std::move(build)) {}

  // Finds and builds it the first time that this works, which can take minutes. Any thread may
  // call it. Throws InputError.
  const BuiltBot& built() const;

 private:
  std::function<BuiltBot()> build_;
  mutable std::mutex building_;
  mutable std::optional<BuiltBot> built_;
};

BotStarter starter_of(const std::shared_ptr<const BotToBuild>& bot);

class BotThread final : public SeatedBot {
 public:
  // Builds and starts the bot.
  BotThread(const std::shared_ptr<const BotToBuild>& bot, const Position& start,
            std::function<void()> on_news);
  ~BotThread() override { quit(); }
  BotThread(const BotThread&) = delete;
  BotThread& operator=(const BotThread&) = delete;

  void go(const MoveRequest& request) override;
  void cancel() override;
  void quit() override;
  Status status() const override;
  std::optional<MoveReply> take_reply() override;
  bool finished() const override { return finished_; }

 private:
  class Watch;
  struct Job {
    Game game;
    SearchLimits search;
    Duration allowed;
  };

  void run(const BotToBuild& bot, const Position& start);
  void play(const BuiltBot& built, const Position& start);
  void answer(Player& player, const Job& job, std::uint64_t ticket);
  void publish(const std::function<void()>& change);

  std::function<void()> on_news_;
  mutable std::mutex mutex_;
  std::condition_variable woken_;
  Status status_;
  std::optional<Job> job_;
  std::optional<MoveReply> reply_;
  std::atomic<std::uint64_t> ticket_ = 0;  // A search is wanted until this changes.
  std::atomic<bool> quitting_ = false;
  std::atomic<bool> finished_ = false;
  std::jthread thread_;
};

}  // namespace amazons::host
