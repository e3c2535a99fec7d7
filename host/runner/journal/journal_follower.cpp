#include "runner/journal/journal_follower.hpp"

#include <algorithm>

namespace amazons::host {

JournalFollower::News JournalFollower::catch_up(std::uint64_t most_bytes) {
  const std::vector<fs::path> journals = journals_in(folder_);
  News news{.changed = must_start_over(journals)};
  if (news.changed) {
    reader_.reset();
    cursors_.clear();
    revised_ = false;
    reader_.emplace(folder_, read_plan(folder_));
  }
  for (const fs::path& journal : journals) {
    JournalCursor& cursor = cursors_[journal];
    const std::uint64_t start = cursor.offset;
    std::ifstream text = open_file(journal);
    revised_ = revised_ || !reader_->read(text, journal, shown(journal), cursor, most_bytes);
    news.changed = news.changed || cursor.offset > start;
    most_bytes -= std::min(cursor.offset - start, most_bytes);
    // Otherwise all that is left is a line that is still being written.
    if (most_bytes > 0 && !revised_) continue;
    const std::uint64_t size = fs::file_size(journal);
    news.bytes_left += size - std::min(size, cursor.offset);
  }
  if (news.changed) reader_->run().advance();
  return news;
}

bool JournalFollower::must_start_over(const std::vector<fs::path>& journals) const {
  return !reader_ || revised_ || std::ranges::any_of(cursors_, [&](const auto& item) {
    std::ifstream text(item.first, std::ios::binary);
    return std::ranges::count(journals, item.first) == 0 || !item.second.holds_in(text);
  });
}

}  // namespace amazons::host
