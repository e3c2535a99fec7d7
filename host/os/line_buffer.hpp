#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/files.hpp"

namespace amazons::host {

inline constexpr std::size_t kMaxLineLength = kMiB;

// Cuts a stream of bytes into lines.
class LineBuffer {
 public:
  void append(std::string_view bytes) {
    bytes_.erase(0, taken_);
    searched_ -= taken_;
    taken_ = 0;
    bytes_ += bytes;
  }

  // Makes a last line that has no line end count.
  void finish() {
    if (taken_ < bytes_.size() && bytes_.back() != '\n') append("\n");
  }

  // Without its line end, and valid until the next append. A line over the limit comes in pieces,
  // of which the first is longer than kMaxLineLength.
  std::optional<std::string_view> take() {
    const std::size_t end = bytes_.find('\n', searched_);
    const bool whole = end != std::string::npos;
    searched_ = whole ? end + 1 : bytes_.size();
    if (!whole && searched_ - taken_ <= kMaxLineLength + 1) return std::nullopt;
    std::string_view line = std::string_view(bytes_).substr(taken_, end - taken_);
    taken_ = searched_;
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

  std::string_view unfinished_line() const { return std::string_view(bytes_).substr(taken_); }

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
  std::size_t searched_ = 0;
};

}  // namespace amazons::host
