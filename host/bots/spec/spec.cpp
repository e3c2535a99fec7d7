#include "bots/spec/spec.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bots/spec/program.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kOptionPrefix = "option.";
constexpr std::size_t kLongestPlayerName = 200;

void set_option(PlayerSpec& spec, const OptionValue& option) {
  std::erase_if(spec.options,
                [&](const OptionValue& old) { return equal_ignoring_case(old.name, option.name); });
  spec.options.push_back(option);
}

}  // namespace

PlayerLimits limits_for(const PlayerSpec& spec) {
  PlayerLimits limits = spec.limits;
  limits.margin_is_for_each_move = spec.kind->margin.has_value();
  if (!limits.margin) limits.margin = spec.kind->margin;
  if (limits.arena != nullptr && limits.movetime && !spec.asked.by_keys.movetime) {
    *limits.movetime *= limits.arena->factor_for(runtime_of(spec.command));
    limits.first_movetime = *limits.movetime * limits.arena->factor_for_first_move;
  }
  return limits;
}

Words key_names() {
  Words names{"name", "dir", "in-place", "in-process", "close-input", "rev", "option.NAME"};
  names.insert(names.begin() + 1, PlayerLimits::kKeys.begin(), PlayerLimits::kKeys.end());
  return names;
}

void apply_key(PlayerSpec& spec, const Key& key, PlayerLimits& limits) {
  const std::string name = lower(key.name);
  if (name.starts_with(kOptionPrefix)) {
    set_option(spec, {key.name.substr(kOptionPrefix.size()), key.value});
  } else if (std::ranges::count(PlayerLimits::kKeys, name) > 0) {
    limits.set(name, key.value, name);
  } else if (name == "name") {
    if (trim(key.value).empty() || key.value.size() > kLongestPlayerName) {
      throw InputError("name must have from 1 to {} bytes.", kLongestPlayerName);
    }
    spec.name = key.value;
  } else if (name == "dir") {
    spec.dir = key.value;
  } else if (name == "in-place") {
    spec.in_place = parse_switch(key.name, key.value);
  } else if (name == "in-process") {
    spec.in_process = parse_switch(key.name, key.value);
  } else if (name == "close-input") {
    spec.close_input = parse_switch(key.name, key.value);
  } else if (name == "rev") {
    throw InputError("rev belongs after the player's name, as in ./mybot,rev=HEAD.");
  } else {
    throw InputError("there is no key '{}'.{} The keys are: {}.", excerpt(key.name),
                     did_you_mean(name, key_names()), join(key_names(), ", "));
  }
}

std::optional<std::string> archive_stem(const fs::path& file) {
  const std::string name = file.filename().string();
  for (const std::string_view ending :
       {".zip", ".tar.gz", ".tgz", ".tar", ".tar.xz", ".tar.bz2", ".7z", ".rar"}) {
    if (lower(name).ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return std::nullopt;
}

bool is_library(const fs::path& file) {
  const std::string extension = lower(file.extension().string());
  return extension == ".so" || extension == ".dll";
}

}  // namespace amazons::host
