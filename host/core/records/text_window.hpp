// A file of any size, seen through a window that is wide enough for one game.
#pragma once

#include <istream>
#include <string>
#include <string_view>

#include "core/base/sizes.hpp"
#include "core/records/marked_text.hpp"

namespace amazons::host {

inline constexpr std::size_t kLargestGame = 8 * kMiB;

class TextWindow {
 public:
  TextWindow(std::istream& bytes, std::size_t most_bytes)
      : bytes_(bytes), most_bytes_(most_bytes) {}

  // What has not been taken off it yet: all of it, or at least kLargestGame bytes. It is decoded as
  // its byte-order mark says, line ends become LF, and control characters are dropped. Throws
  // InputError.
  std::string_view& refill();

  bool reaches_the_end() const { return !bytes_; }
  bool has_byte_order_mark() const { return decoder_.has_mark(); }
  bool has_dropped_zeros() const { return dropped_zeros_; }

  // Where what is left begins, from 1.
  std::size_t line();

 private:
  void append_block();

  std::istream& bytes_;
  std::size_t most_bytes_;
  std::size_t bytes_read_ = 0;
  MarkedText decoder_;
  std::string buffer_;
  std::string_view rest_ = buffer_;
  std::size_t counted_to_ = 0;     // In the buffer.
  std::size_t earlier_lines_ = 0;  // Before that.
  bool after_return_ = false;
  bool dropped_zeros_ = false;
};

}  // namespace amazons::host
