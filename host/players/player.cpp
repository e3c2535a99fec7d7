#include "players/player.hpp"

#include <map>
#include <utility>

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
  const Instant start = Clock::now();
  try {
    reply.answer = choose(request, monitor);
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();  // A batch system signals the bots too, which is no fault of theirs.
    reply.forfeit = forfeit;
  }
  reply.used = Clock::now() - start;
  return reply;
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
    locks.push_back(std::make_shared<FolderLock>(folder, poll));
    for (Player* const player : users) player->lock_ = locks.back();
  }
  return locks;
}

}  // namespace amazons::host
