// News for the pages that follow something. Each piece replaces the last, so a slow page skips some
// and costs no memory.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace amazons::host {

class EventListener {
 public:
  struct News {
    std::shared_ptr<const std::string> text = nullptr;  // As it goes on the wire.
    bool is_last = false;
  };

  // `wake` is called, from any thread, when there is something to take.
  void attach(std::function<void()> wake);
  void put(News news);
  News take();

 private:
  std::mutex mutex_;
  std::function<void()> wake_;
  News news_;
};

// Not for several threads.
class EventChannel {
 public:
  // It listens for as long as it lasts. Each event is one line.
  std::shared_ptr<EventListener> listen(const std::string& first_event);
  std::size_t listeners();
  void publish(const std::string& event);
  // Hangs up on those who listen now.
  void close();

 private:
  void send(const EventListener::News& news);

  std::vector<std::weak_ptr<EventListener>> listeners_;
};

}  // namespace amazons::host
