// The board, shared by the requests, the bots and a thread that keeps the game going.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "os/clock.hpp"
#include "server/board/board.hpp"

namespace amazons::host {

class SharedBoard {
 public:
  SharedBoard(const PlayerMenu& menu, const Game& game, const Players& players);

  template <class Describe>
  auto read(const Describe& describe) {
    const std::scoped_lock lock(mutex_);
    return describe(std::as_const(board_));
  }

  // Returns the state after the change, as JSON.
  std::string change(const std::function<void(Board&)>& apply);

  // The state as JSON, once its version is no longer `seen`. See HttpServer::EventSource.
  std::optional<std::string> next_state(std::int64_t& seen, Milliseconds timeout);

 private:
  void note_news();
  void advance();
  void keep_going(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::condition_variable_any woken_;
  std::int64_t version_ = first_serial_number();
  bool has_news_ = true;
  Instant due_;
  Board board_;  // Its bots call note_news until they end, so it comes after what that uses.
  std::jthread thread_;
};

}  // namespace amazons::host
