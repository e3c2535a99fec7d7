#pragma once

#include <atomic>

namespace otrera {

// A field that threads share without locks. Of two updates at once, one may be lost.
template <class T>
class Shared {
 public:
  Shared() = default;
  Shared(T value) : value_(value) {}
  operator T() const { return atomic().load(std::memory_order_acquire); }
  void set(T value) { atomic().store(value, std::memory_order_release); }
  std::atomic_ref<T> atomic() const { return std::atomic_ref(value_); }
  // Only while no other thread runs.
  T& unshared() { return value_; }

 private:
  alignas(sizeof(T)) mutable T value_;
};

}  // namespace otrera
