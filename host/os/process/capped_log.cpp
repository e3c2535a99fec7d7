#include "os/process/capped_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "core/base/text.hpp"
#include "os/files.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kHead = 16 * kKiB;
constexpr std::size_t kTail = 48 * kKiB;

}  // namespace

void CappedLog::append(std::string_view text) {
  text_ += text;
  // Waiting for twice the tail keeps the copying in proportion to the text.
  if (text_.size() <= kHead + 2 * kTail) return;
  const std::size_t excess = text_.size() - kHead - kTail;
  text_.erase(kHead, excess);
  dropped_ += excess;
}

void CappedLog::append_line(std::string_view prefix, std::string_view line) {
  text_.append(prefix).append(line);
  append("\n");
}

void CappedLog::clear() {
  text_.clear();
  dropped_ = 0;
}

std::string CappedLog::text() const {
  if (dropped_ == 0) return text_;
  return fmt::format("{}\n[{} bytes left out]\n{}", text_.substr(0, kHead), dropped_,
                     text_.substr(kHead));
}

std::string CappedLog::last_lines() const {
  constexpr std::size_t kLines = 8;
  constexpr std::size_t kLineLength = 240;
  std::string_view rest = text_;
  rest.remove_prefix(rest.size() - std::min(rest.size(), 8 * kKiB));
  std::deque<std::string> lines;
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    if (!trim(line).empty()) lines.push_back(excerpt(line, kLineLength));
    if (lines.size() > kLines) lines.pop_front();
  }
  return join({lines.begin(), lines.end()}, "\n");
}

}  // namespace amazons::host
