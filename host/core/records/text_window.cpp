#include "core/records/text_window.hpp"

#include <algorithm>

#include "core/base/errors.hpp"

namespace amazons::host {

std::string_view& TextWindow::refill() {
  if (rest_.size() >= kLargestGame || reaches_the_end()) return rest_;
  line();
  counted_to_ = 0;
  buffer_.erase(0, rest_.data() - buffer_.data());
  while (buffer_.size() < 2 * kLargestGame && !reaches_the_end()) append_block();
  return rest_ = buffer_;
}

void TextWindow::append_block() {
  constexpr std::size_t kBlockSize = 64 * kKiB;
  constexpr std::size_t kEnoughToTellText = 100;
  std::string block(kBlockSize, '\0');
  bytes_.read(block.data(), kBlockSize);
  block.resize(static_cast<std::size_t>(bytes_.gcount()));
  const bool is_first = bytes_read_ == 0;
  if (bytes_.bad()) throw InputError("cannot be read to its end. Check the disk.");
  if ((bytes_read_ += block.size()) > most_bytes_) {
    throw InputError("is over the limit of {} MiB. Split it.", most_bytes_ / kMiB);
  }
  decoder_.decode(block, reaches_the_end());
  if (is_first && block.find('\0') < kEnoughToTellText) {
    throw InputError(
        "has zero bytes, so it is not text and holds no game. If it is UTF-16 with no byte-order "
        "mark, give convert --encoding utf-16le or utf-16be.");
  }
  char* const out = block.data();
  std::size_t kept = 0;
  for (const char c : block) {
    if (static_cast<unsigned char>(c) >= ' ' || c == '\t' || (c == '\n' && !after_return_)) {
      out[kept++] = c;
    } else if (c == '\r') {
      out[kept++] = '\n';
    } else if (c == 0) {
      dropped_zeros_ = true;
    }
    after_return_ = c == '\r';
  }
  if (kept == 0 && !reaches_the_end()) throw InputError("is not text, so it holds no game.");
  buffer_.append(block.data(), kept);
}

// It counts from where it last did, since it is asked at each bad game.
std::size_t TextWindow::line() {
  const auto here = static_cast<std::size_t>(rest_.data() - buffer_.data());
  const auto [from, to] = std::minmax(here, counted_to_);
  const auto between = std::ranges::count(std::string_view(buffer_).substr(from, to - from), '\n');
  earlier_lines_ = here < counted_to_ ? earlier_lines_ - between : earlier_lines_ + between;
  counted_to_ = here;
  return earlier_lines_ + 1;
}

}  // namespace amazons::host
