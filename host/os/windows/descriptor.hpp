#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace amazons::host {

// Owns a handle.
class Descriptor {
 public:
  Descriptor() = default;
  // Some calls fail with null, and others with INVALID_HANDLE_VALUE.
  explicit Descriptor(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Descriptor(Descriptor&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Descriptor() { close(); }

  HANDLE get() const { return handle_; }
  explicit operator bool() const { return handle_ != nullptr; }
  void close() {
    if (handle_ != nullptr) ::CloseHandle(std::exchange(handle_, nullptr));
  }

 private:
  HANDLE handle_ = nullptr;
};

[[noreturn]] inline void throw_system_error(const std::string& action,
                                            DWORD error = ::GetLastError()) {
  throw std::system_error(static_cast<int>(error), std::system_category(), action);
}

inline Descriptor checked(HANDLE result, const char* action) {
  const DWORD error = ::GetLastError();
  Descriptor descriptor(result);
  if (!descriptor) throw_system_error(action, error);
  return descriptor;
}

// False, with the last error set, if not all could be written.
inline bool write_all(HANDLE handle, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (!::WriteFile(handle, bytes.data(), bytes.size(), &count, nullptr)) return false;
  }
  return true;
}

}  // namespace amazons::host
