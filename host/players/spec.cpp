#include "players/spec.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::array<std::string_view, 5> kKindNames{"plugin", "uci", "legacy", "botzone",
                                                     "botzone-json"};
constexpr std::string_view kOptionPrefix = "option.";
constexpr std::size_t kLongestName = 200;

bool parse_switch(const Key& key) {
  if (equal_ignoring_case(key.value, "true")) return true;
  if (equal_ignoring_case(key.value, "false")) return false;
  throw InputError("{} is '{}', but must be true or false.", key.name, excerpt(key.value));
}

void set_option(PlayerSpec& spec, const OptionValue& option) {
  std::erase_if(spec.options,
                [&](const OptionValue& old) { return equal_ignoring_case(old.name, option.name); });
  spec.options.push_back(option);
}

}  // namespace

std::string_view name_of(Kind kind) { return kKindNames[static_cast<std::size_t>(kind)]; }

std::optional<Kind> parse_kind(std::string_view name) {
  const auto* const found = std::ranges::find(kKindNames, lower(name));
  if (found == kKindNames.end()) return std::nullopt;
  return static_cast<Kind>(found - kKindNames.begin());
}

std::vector<std::string> kind_names() { return {kKindNames.begin(), kKindNames.end()}; }

std::vector<std::string> key_names() {
  std::vector<std::string> names{"name",       "dir",         "in-place",
                                 "in-process", "close-input", "option.NAME"};
  names.insert(names.begin() + 1, PlayerLimits::kKeys.begin(), PlayerLimits::kKeys.end());
  return names;
}

void apply_keys(PlayerSpec& spec, const std::vector<Key>& keys, const fs::path& base) {
  PlayerLimits limits;
  for (const Key& key : keys) {
    const std::string name = lower(key.name);
    if (name.starts_with(kOptionPrefix)) {
      set_option(spec, {key.name.substr(kOptionPrefix.size()), key.value});
    } else if (std::ranges::count(PlayerLimits::kKeys, name) > 0) {
      limits.set(name, key.value, name);
    } else if (name == "name") {
      if (trim(key.value).empty() || key.value.size() > kLongestName) {
        throw InputError("name must have from 1 to {} bytes.", kLongestName);
      }
      spec.name = key.value;
    } else if (name == "dir") {
      spec.dir = full_path(base / key.value);
    } else if (name == "in-place") {
      spec.in_place = parse_switch(key);
    } else if (name == "in-process") {
      spec.in_process = parse_switch(key);
    } else if (name == "close-input") {
      spec.close_input = parse_switch(key);
    } else {
      throw InputError("there is no key '{}'.{} The keys are: {}.", excerpt(key.name),
                       did_you_mean(name, key_names()), fmt::join(key_names(), ", "));
    }
  }
  spec.limits = spec.limits.overridden_by(limits);
}

bool is_library(const fs::path& file) {
  const std::string extension = lower(file.extension().string());
  return extension == ".so" || extension == ".dll";
}

}  // namespace amazons::host
