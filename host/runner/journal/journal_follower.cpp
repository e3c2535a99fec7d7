#include "runner/journal/journal_follower.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/journal/header.hpp"

namespace amazons::host {

std::vector<fs::path> journals_in(const fs::path& folder) {
  std::vector<fs::path> files = entries_of(folder);
  std::erase_if(files, [](const fs::path& path) {
    if (path.extension() != ".jsonl" || path.filename().string().starts_with('.')) return true;
    std::string start(64, '\0');
    if (is_file(path)) std::ifstream(path).read(start.data(), std::ssize(start));
    return start.find(R"("amazons-journal")") == std::string::npos;
  });
  return files;
}

JournalFollower::News JournalFollower::catch_up(std::uint64_t most_bytes) {
  News news{.changed = !run_ || revised_ || !bookmarks_hold()};
  if (news.changed) start_over();
  for (const fs::path& journal : journals_in(folder_)) {
    const std::uint64_t read = read_on(journal, most_bytes);
    news.changed = news.changed || read > 0;
    most_bytes -= std::min(read, most_bytes);
    // Otherwise all that is left is a line that is still being written.
    if (most_bytes > 0 && !revised_) continue;
    const std::uint64_t size = fs::file_size(journal);
    news.bytes_left += size - std::min(size, bookmarks_[journal].offset);
  }
  if (news.changed) run_->advance();
  return news;
}

bool JournalFollower::bookmarks_hold() const {
  return std::ranges::all_of(bookmarks_, [](const auto& item) {
    const auto& [journal, mark] = item;
    if (mark.lines == 0) return true;
    std::ifstream file(journal, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(mark.offset - mark.last_line.size() - 1));
    std::string line;
    return std::getline(file, line) && line == mark.last_line;
  });
}

void JournalFollower::start_over() {
  run_.reset();
  bookmarks_.clear();
  revised_ = false;
  loader_.emplace(run_.emplace(folder_, read_plan(folder_)));
}

std::uint64_t JournalFollower::read_on(const fs::path& journal, std::uint64_t most_bytes) {
  Bookmark& mark = bookmarks_[journal];
  const std::uint64_t start = mark.offset;
  std::ifstream file(journal, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(start));
  std::string line;
  while (!revised_ && mark.offset - start < most_bytes && std::getline(file, line) && !file.eof()) {
    try {
      if (!trim(line).empty()) take(line, journal, mark.offset);
    } catch (const std::exception& error) {
      throw InputError("{}, line {}: it is damaged ({}). Mend the line or delete it.",
                       shown(journal), mark.lines + 1, excerpt(error.what(), 160));
    }
    if (revised_) break;
    mark = {mark.offset + line.size() + 1, mark.lines + 1, line};
  }
  return mark.offset - start;
}

void JournalFollower::take(const std::string& line, const fs::path& journal, std::uint64_t offset) {
  const Plan& plan = run_->plan();
  const auto object = nlohmann::json::parse(line);
  if (object.contains("format")) {
    const Plan header = plan_from_header(object);
    revised_ = header.id != plan.id || header.revision > plan.revision;
    return;
  }
  loader_->add(object, journal, offset);
}

}  // namespace amazons::host
