// A player's options: `option name Width type spin default 8 min 1 max 64`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

struct Option {
  std::string name;
  std::string type = "string";  // Or check, spin, combo or button.
  std::string default_value = {};
  std::optional<std::int64_t> min = std::nullopt;
  std::optional<std::int64_t> max = std::nullopt;
  std::vector<std::string> choices = {};
};

// Both are without the word `option`.
std::optional<Option> parse_option(std::string_view declaration);
std::string format_option(const Option& option);

// In any letter case. Null if there is none.
const Option* find_option(const std::vector<Option>& options, std::string_view name);

struct OptionValue {
  std::string name;
  std::string value;
};

// Spelt as it was declared. Throws InputError for an unknown name or an unfit value.
OptionValue checked_option(const std::vector<Option>& options, const OptionValue& wanted);

// The first is without the word `setoption`; the second is a whole line.
OptionValue parse_setoption(std::string_view arguments);
std::string format_setoption(const OptionValue& option);

}  // namespace amazons::host
