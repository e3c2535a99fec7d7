#include "players/player.hpp"

#include <map>
#include <utility>

#include "os/clock.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

MoveReply Player::ask(const MoveRequest& request, SearchMonitor& monitor) {
  FolderLocks locks;
  if (!shared_folder_.empty()) {
    locks = lock_folders({this}, [&, told = false]() mutable {
      if (!std::exchange(told, true)) monitor.report({.text = "Another game is using its folder."});
      monitor.should_stop();  // It throws if the move is no longer wanted.
    });
  }
  monitor.on_start();
  MoveReply reply;
  const Instant start = begin_turn(request.clock);
  try {
    reply.answer = choose(request, monitor);
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();  // A batch system signals the bots too, which is no fault of theirs.
    reply.forfeit = forfeit;
  }
  reply.used = Clock::now() - start;
  was_slow_ = reply.used > Milliseconds(1);
  if (request.clock == ClockKind::cpu) {
    reply.used = cpu_of_turn().value_or(reply.used);
    cpu_before_turn_ += reply.used;  // So what it uses off its turn is charged to its next move.
  } else if (reply.used > request.allowed) {
    reply.cpu = cpu_of_turn();
  }
  return reply;
}

Instant Player::begin_turn(ClockKind clock) {
  constexpr Milliseconds kBetweenReadings{20};  // Of a quick player, under the wall clock.
  const Instant now = Clock::now();
  const bool by_cpu = clock == ClockKind::cpu;
  if (by_cpu ? !is_cpu_forgiven_ : !was_slow_ && now < cpu_read_at_ + kBetweenReadings) return now;
  cpu_before_turn_ = cpu_time(by_cpu || was_slow_ ? Duration() : kRoughCpuAge).value_or(Duration());
  is_cpu_forgiven_ = false;
  return cpu_read_at_ = Clock::now();
}

std::optional<Duration> Player::cpu_of_turn() {
  // What its children have used since is charged to its next move. The system counts those that
  // have ended in far coarser steps anyway.
  constexpr Milliseconds kMostAge{1};
  const auto cpu = cpu_time(kMostAge);
  return cpu ? std::optional(*cpu - cpu_before_turn_) : std::nullopt;
}

Player::FolderLocks Player::lock_folders(const std::vector<Player*>& players,
                                         const std::function<void()>& poll) {
  // Sorted, so that two games cannot wait for each other.
  std::map<std::string, std::vector<Player*>> by_folder;
  for (Player* const player : players) {
    if (player->shared_folder_.empty() || !player->lock_.expired()) continue;
    by_folder[path_key(player->shared_folder_.string())].push_back(player);
  }
  FolderLocks locks;
  for (const auto& [folder, users] : by_folder) {
    // This lets in whoever is waiting, before the one who has just let go.
    std::this_thread::sleep_for(Milliseconds(10));
    locks.push_back(std::make_shared<FolderLock>(folder, poll));
    for (Player* const player : users) player->lock_ = locks.back();
  }
  return locks;
}

}  // namespace amazons::host
