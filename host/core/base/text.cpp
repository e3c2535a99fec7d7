#include "core/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "core/base/errors.hpp"
#include "core/base/platform.hpp"

namespace amazons::host {

namespace {

constexpr auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
constexpr char lower_letter(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool continues_utf8(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

// Windows drops a last dot or space, and takes these names for devices.
bool is_special_on_windows(const std::string& name) {
  std::string stem = lower(trim(name.substr(0, name.find('.'))));
  if (stem.size() == 4 && stem.back() >= '0' && stem.back() <= '9') stem.back() = '1';
  return name.ends_with('.') || name.ends_with(' ') ||
         std::ranges::count(std::array{"con", "prn", "aux", "nul", "com1", "lpt1"}, stem) > 0;
}

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower_letter);
  return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string_view take_word(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, is_space);
  const auto last = std::find_if(first, text.end(), is_space);
  text = {last, text.end()};
  return {first, last};
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error != std::errc{} || end != last) return std::nullopt;
  return number;
}

// Emscripten's library has no from_chars for these.
std::optional<double> parse_decimal(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  const std::string digits(text);
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::int64_t integer_between(std::string_view what, std::string_view text, std::int64_t least,
                             std::int64_t most) {
  const auto number = parse_integer(trim(text));
  if (!number || *number < least || *number > most) {
    throw InputError("{} is '{}', but must be a whole number from {} to {}.", what, excerpt(text),
                     least, most);
  }
  return *number;
}

bool parse_switch(std::string_view what, std::string_view text) {
  if (!is_among(lower(text), {"true", "false"}))
    throw InputError("{} is '{}', but must be true or false.", what, excerpt(text));
  return lower(text) == "true";
}

std::string with_plain_line_ends(std::string_view text) {
  std::string result;
  char previous = 0;
  for (const char c : text) {
    if (c != '\n' || previous != '\r') result += c == '\r' ? '\n' : c;
    previous = c;
  }
  return result;
}

std::string ascii_only(std::string_view bytes) {
  std::string text(bytes);
  std::erase_if(text, [](char c) { return (c < ' ' || c > '~') && !is_space(c); });
  return with_plain_line_ends(text);
}

std::string utf8_only(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  std::string text;
  while (!bytes.empty()) {
    const char* end = bytes.data();
    const bool is_sound =
        utf::is_valid_codepoint(utf::utf_traits<char>::decode(end, end + bytes.size()));
    const std::size_t length = is_sound ? end - bytes.data() : 1;
    text += is_sound ? bytes.substr(0, length) : "\xef\xbf\xbd";
    bytes.remove_prefix(length);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  const bool is_ascii = std::ranges::none_of(bytes, [](char c) { return (c & 0x80) != 0; });
  return is_ascii || utf8_only(bytes) == bytes;
}

std::string escaped(std::string_view text, char special) {
  std::string result;
  for (const char c : text) {
    if (c == special || c == '\\') result += '\\';
    result += c;
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 && byte < 0xa0 && result.ends_with('\xc2')) {
      result.back() = '?';  // U+0080 to U+009F are controls too.
    } else if (c == '\t') {
      result += ' ';
    } else if (c != '\r') {
      result += (byte < ' ' && c != '\n') || byte == 0x7f ? '?' : c;
    }
  }
  return result;
}

std::string excerpt(std::string_view text, std::size_t limit) {
  std::size_t length = std::min(limit, text.size());
  while (length > 0 && length < text.size() && continues_utf8(text[length])) --length;
  std::string result = printable(text.substr(0, length));
  std::ranges::replace(result, '\n', ' ');
  return length < text.size() ? result + "..." : result;
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view with) {
  std::string result;
  for (auto at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

std::string safe_file_name(std::string_view name) {
  std::string result = excerpt(name, 200);
  std::ranges::replace_if(
      result,
      [](char c) { return std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos; },
      '_');
  if (result.starts_with('.') || result.starts_with('-')) result.front() = '_';
  if (kOnWindows && is_special_on_windows(result)) result = '_' + result + '_';
  return result;
}

std::string unused_name(const std::string& name, const std::vector<std::string>& taken) {
  std::string candidate = name;
  for (int repeat = 2; std::ranges::count(taken, candidate) > 0; ++repeat) {
    candidate = fmt::format("{}#{}", name, repeat);
  }
  return candidate;
}

std::vector<std::string> words_of_name(std::string_view name) {
  const std::string_view family = take_while(name, [](char c) { return c != ','; });
  const std::string spaced = replace_all(lower(name) + ' ' + lower(family), ",", " ");
  std::vector<std::string> words;
  for (std::string_view rest = spaced; !trim(rest).empty();) words.emplace_back(take_word(rest));
  return words;
}

std::string indented(std::string_view text, std::size_t spaces) {
  std::string result;
  while (!text.empty()) {
    result.append(spaces, ' ').append(take_line(text));
    if (!text.empty()) result += '\n';
  }
  return result;
}

std::string signed_tenths(std::int64_t hundredths) {
  return std::abs(hundredths) < 5 ? "0.0"
                                  : fmt::format("{:+.1f}", static_cast<double>(hundredths) / 100);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string one_of(const std::vector<std::string>& choices) {
  std::string text;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) text += i + 1 == choices.size() ? " or " : ", ";
    text += choices[i];
  }
  return text;
}

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates) {
  constexpr std::size_t kLongestTypo = 100;
  if (typed.size() > kLongestTypo) return "";
  std::size_t least = typed.size() / 3 + 2;
  std::string question;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(lower(typed), lower(candidate));
    if (distance >= least || distance >= candidate.size()) continue;
    least = distance;
    question = fmt::format(" Did you mean '{}'?", candidate);
  }
  return question;
}

}  // namespace amazons::host
