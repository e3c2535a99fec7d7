// One bot in one game at the board. It runs elsewhere, so that nothing it does can hold up the
// page.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/protocol/multipv_lines.hpp"
#include "core/referee/move_request.hpp"
#include "os/clock.hpp"

namespace amazons::host {

// None of its functions waits for the bot.
class SeatedBot {
 public:
  struct Status {
    std::optional<PlayerLimits> limits = std::nullopt;  // Its own keys. Set once it can play.
    std::optional<Failure> problem = std::nullopt;      // Why it cannot. This is final.
    std::optional<Instant> thinking_since = std::nullopt;
    Info info = {};                // Of its latest search.
    std::vector<Info> lines = {};  // Of the latest request, best first.
    std::string errors = {};       // The end of its stderr.
  };

  virtual ~SeatedBot() = default;

  // It replaces any earlier request.
  virtual void go(const MoveRequest& request) = 0;
  virtual void cancel() = 0;
  virtual void quit() = 0;
  virtual Status status() const = 0;
  virtual std::optional<MoveReply> take_reply() = 0;
  // Destroying it earlier may wait.
  virtual bool finished() const = 0;
};

// `on_news` is called, from any thread, when there is a new status or a reply.
using BotStarter = std::function<std::unique_ptr<SeatedBot>(const Position& start,
                                                            const std::function<void()>& on_news)>;

// What the `info` lines of one search have said so far. Each may give only some of the fields.
struct SearchReports {
  Info info;
  MultiPvLines rounds;

  void add(const Info& news);
};

}  // namespace amazons::host
