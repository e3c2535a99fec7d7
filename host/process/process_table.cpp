#include "process/process_table.hpp"

#include <fcntl.h>

#include "base/text.hpp"

namespace amazons::host {

ProcessTable::ProcessTable() : folder_(::open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

std::optional<ProcessEntry> ProcessTable::next() {
  while (true) {
    if (at_ >= size_) {
      at_ = 0;
      size_ = ::getdents64(folder_.get(), names_.data(), names_.size());
      if (size_ <= 0) return std::nullopt;
    }
    const auto* name = reinterpret_cast<const dirent64*>(names_.data() + at_);
    at_ += name->d_reclen;
    if (const auto entry = read_entry(name->d_name)) return entry;
  }
}

std::optional<ProcessEntry> ProcessTable::read_entry(const char* id) const {
  const auto number = parse_integer(id);
  if (!number) return std::nullopt;
  const Descriptor folder(::openat(folder_.get(), id, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const Descriptor file(::openat(folder.get(), "stat", O_RDONLY | O_CLOEXEC));
  std::array<char, 1024> bytes{};
  const ssize_t size = ::read(file.get(), bytes.data(), bytes.size());
  if (size <= 0) return std::nullopt;

  // Numbered as in proc(5). Field 2, the name, may itself hold spaces and brackets.
  std::string_view rest(bytes.data(), static_cast<std::size_t>(size));
  rest.remove_prefix(rest.rfind(')') + 1);
  std::array<std::int64_t, 25> field{};
  for (std::size_t i = 3; i < field.size(); ++i) {
    field[i] = parse_integer(take_word(rest)).value_or(0);
  }
  return ProcessEntry{.id = static_cast<pid_t>(*number),
                      .parent = static_cast<pid_t>(field[4]),
                      .group = static_cast<pid_t>(field[5]),
                      .cpu_ticks = field[14] + field[15] + field[16] + field[17],
                      .resident_pages = field[24]};
}

}  // namespace amazons::host
