#include "os/process/linux/process_table.hpp"

#include <fcntl.h>

#include <map>
#include <vector>

#include "core/base/text.hpp"
#include "os/files.hpp"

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
                      .own_ticks = field[14] + field[15],
                      .reaped_ticks = field[16] + field[17],
                      .resident_pages = field[24]};
}

FamilyUsage survey_family(pid_t supervisor, pid_t bot) {
  std::multimap<pid_t, ProcessEntry> by_parent;
  std::int64_t ticks = 0;
  std::int64_t pages = 0;
  ProcessTable table;
  while (const auto process = table.next()) {
    by_parent.emplace(process->parent, *process);
    if (process->id == supervisor) ticks += process->reaped_ticks;
  }
  for (std::vector<pid_t> parents{supervisor}; !parents.empty();) {
    const pid_t parent = parents.back();
    parents.pop_back();
    while (const auto node = by_parent.extract(parent)) {
      const ProcessEntry& process = node.mapped();
      ticks += process.reaped_ticks + (process.id == bot ? 0 : process.own_ticks);
      pages += process.resident_pages;
      parents.push_back(process.id);
    }
  }
  return {Milliseconds(ticks * 1000 / ::sysconf(_SC_CLK_TCK)),
          pages * ::sysconf(_SC_PAGESIZE) / static_cast<std::int64_t>(kMiB)};
}

}  // namespace amazons::host
