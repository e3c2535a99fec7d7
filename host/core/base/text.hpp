// Small pieces of text handling that the standard library lacks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

// Each takes its piece off the front of `text`.
std::string_view take_word(std::string_view& text);
std::string_view take_line(std::string_view& text);

template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

inline std::string_view take_digits(std::string_view& text) {
  return take_while(text, [](char c) { return c >= '0' && c <= '9'; });
}

inline std::string_view take_letters(std::string_view& text) {
  return take_while(text, [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); });
}

inline std::string_view take_any_of(std::string_view& text, std::string_view characters) {
  return take_while(text, [&](char c) { return std::ranges::count(characters, c) > 0; });
}

inline bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// The whole text must be the number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_decimal(std::string_view text);

// As parse_integer, but throws an InputError that names `what`.
std::int64_t integer_between(std::string_view what, std::string_view text, std::int64_t least,
                             std::int64_t most);

// "true" or "false", in any letter case. Throws an InputError that names `what`.
bool parse_switch(std::string_view what, std::string_view text);

// CRLF and CR become LF.
std::string with_plain_line_ends(std::string_view text);

// Keeps printable ASCII and line ends. Moves and positions then read alike in any encoding.
std::string ascii_only(std::string_view bytes);

// For a message. Each byte that is not UTF-8 becomes U+FFFD.
std::string utf8_only(std::string_view bytes);
bool is_utf8(std::string_view bytes);

// With a backslash before each backslash and each `special`.
std::string escaped(std::string_view text, char special);

// Replaces control characters, so that a bot's text cannot drive a terminal. Keeps line ends.
std::string printable(std::string_view text);

// One printable line, cut to about `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 80);

std::string replace_all(std::string_view text, std::string_view old, std::string_view with);

// For a file named after a player.
std::string safe_file_name(std::string_view name);

// A repeat becomes name#2.
std::string unused_name(const std::string& name, const std::vector<std::string>& taken);

// Of a person's name, in lower case. "Lovelace, Ada" has those of "Ada Lovelace".
std::vector<std::string> words_of_name(std::string_view name);

std::string indented(std::string_view text, std::size_t spaces);

// "+1.5" for 150, and "0.0" with no sign.
std::string signed_tenths(std::int64_t hundredths);

// "1 game", "2 games".
std::string count_of(std::size_t count, std::string_view noun);

// Each file that calls fmt::join compiles much of fmt anew, so all go through this.
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// "a, b or c".
std::string one_of(const std::vector<std::string>& choices);

// " Did you mean 'x'?", or nothing if no candidate is close.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace amazons::host
