#include "core/protocol/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

// Names and values may hold spaces, so each runs up to the next keyword.
std::string take_until(std::string_view& text, const std::vector<std::string_view>& keywords) {
  std::string_view rest = text;
  for (std::string_view ahead = rest; !trim(ahead).empty(); rest = ahead) {
    if (std::ranges::count(keywords, take_word(ahead)) > 0) break;
  }
  const std::string_view taken = text.substr(0, text.size() - rest.size());
  text = rest;
  return std::string(trim(taken));
}

// Each type has its own, so that `min` can be a combo's choice or a word of a string's default.
std::vector<std::string_view> keywords_of(std::string_view type) {
  if (type == "string") return {};
  if (type == "combo") return {"default", "var"};
  return {"default", "min", "max"};
}

std::string checked_value(const Option& option, const std::string& value) {
  const std::string what = "the option " + option.name;
  if (option.type == "spin") {
    using Range = std::numeric_limits<std::int64_t>;
    return std::to_string(integer_between(what, value, option.min.value_or(Range::min()),
                                          option.max.value_or(Range::max())));
  }
  if (option.type == "check" || option.type == "combo") {
    const auto choices =
        option.type == "check" ? std::vector<std::string>{"true", "false"} : option.choices;
    for (const std::string& choice : choices) {
      if (equal_ignoring_case(choice, value)) return choice;
    }
    throw InputError("{} is '{}', but must be one of: {}.", what, excerpt(value),
                     fmt::join(choices, ", "));
  }
  if (value.find_first_of("\r\n") != std::string::npos) {
    throw InputError("{} holds a line end. Keep it to one line.", what);
  }
  return value;
}

}  // namespace

std::optional<Option> parse_option(std::string_view declaration) {
  if (take_word(declaration) != "name") return std::nullopt;
  Option option{.name = take_until(declaration, {"type"})};
  if (take_word(declaration) == "type") option.type = take_word(declaration);
  const auto keywords = keywords_of(option.type);
  for (auto key = take_word(declaration); !key.empty(); key = take_word(declaration)) {
    const std::string value = take_until(declaration, keywords);
    if (key == "default") option.default_value = value;
    if (key == "min") option.min = parse_integer(value);
    if (key == "max") option.max = parse_integer(value);
    if (key == "var") option.choices.push_back(value);
  }
  if (option.name.empty()) return std::nullopt;
  return option;
}

std::string format_option(const Option& option) {
  std::string text = fmt::format("name {} type {}", option.name, option.type);
  if (!option.default_value.empty()) text += " default " + option.default_value;
  if (option.min) text += fmt::format(" min {}", *option.min);
  if (option.max) text += fmt::format(" max {}", *option.max);
  for (const std::string& choice : option.choices) text += " var " + choice;
  return text;
}

const Option* find_option(const std::vector<Option>& options, std::string_view name) {
  const auto found = std::ranges::find_if(
      options, [&](const Option& option) { return equal_ignoring_case(option.name, name); });
  return found == options.end() ? nullptr : &*found;
}

OptionValue checked_option(const std::vector<Option>& options, const OptionValue& wanted) {
  if (const Option* option = find_option(options, wanted.name)) {
    return {option->name, checked_value(*option, wanted.value)};
  }
  std::vector<std::string> names;
  for (const Option& option : options) names.push_back(excerpt(option.name));
  throw InputError("it has no option '{}'.{} {}", excerpt(wanted.name),
                   did_you_mean(wanted.name, names),
                   names.empty() ? "It declares none."
                                 : fmt::format("It declares: {}.", fmt::join(names, ", ")));
}

OptionValue parse_setoption(std::string_view arguments) {
  take_word(arguments);
  std::string name = take_until(arguments, {"value"});
  take_word(arguments);
  return {std::move(name), std::string(trim(arguments))};
}

std::string format_setoption(const OptionValue& option) {
  return fmt::format("setoption name {}{}{}\n", option.name, option.value.empty() ? "" : " value ",
                     option.value);
}

}  // namespace amazons::host
