#include "server/http/events.hpp"

#include <utility>

namespace amazons::host {
namespace {

EventListener::News as_event(const std::string& line) {
  return {std::make_shared<const std::string>("data: " + line + "\n\n")};
}

}  // namespace

void EventListener::attach(std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = std::move(wake);
}

void EventListener::put(News news) {
  const std::scoped_lock lock(mutex_);
  const bool was_woken = news_.text != nullptr;
  news_ = std::move(news);
  if (wake_ && !was_woken) wake_();
}

EventListener::News EventListener::take() {
  const std::scoped_lock lock(mutex_);
  return {std::exchange(news_.text, nullptr), news_.is_last};
}

std::shared_ptr<EventListener> EventChannel::listen(const std::string& first_event) {
  const auto listener = std::make_shared<EventListener>();
  listener->put(as_event(first_event));
  listeners();
  listeners_.push_back(listener);
  return listener;
}

std::size_t EventChannel::listeners() {
  std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
  return listeners_.size();
}

void EventChannel::publish(const std::string& event) { send(as_event(event)); }

void EventChannel::close() {
  send({.is_last = true});
  listeners_.clear();
}

void EventChannel::send(const EventListener::News& news) {
  for (const auto& known : listeners_) {
    if (const auto listener = known.lock()) listener->put(news);
  }
}

}  // namespace amazons::host
