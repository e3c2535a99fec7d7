#include "commands/games/format_flags.hpp"

#include "core/base/text.hpp"

namespace amazons::host {

Words format_names(bool to_write) {
  Words names;
  for (const RecordFormat* const format : record_formats()) {
    if (!to_write || format->write != nullptr) names.emplace(names.begin(), format->name);
  }
  return names;
}

const RecordFormat* chosen_format(const Arguments& arguments, const std::string& flag) {
  const auto name = arguments.find(flag);
  if (!name) return nullptr;
  const Words names = format_names(flag == "--to");
  if (std::ranges::count(names, lower(*name)) == 0)
    throw InputError("{} is '{}', but must be {}.", flag, excerpt(*name), one_of(names));
  return find_record_format(*name);
}

}  // namespace amazons::host
