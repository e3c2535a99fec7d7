// Small pieces of text handling that the standard library lacks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// Each takes its piece off the front of `text`.
std::string_view take_word(std::string_view& text);
std::string_view take_line(std::string_view& text);

// The whole text must be the number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_decimal(std::string_view text);

// As parse_integer, but throws an InputError that names `what`.
std::int64_t integer_between(std::string_view what, std::string_view text, std::int64_t least,
                             std::int64_t most);

// CRLF and CR become LF.
std::string with_plain_line_ends(std::string_view text);

// Keeps printable ASCII and line ends. Moves and positions then read alike in any encoding.
std::string ascii_only(std::string_view bytes);

// Replaces control characters, so that a bot's text cannot drive a terminal. Keeps line ends.
std::string printable(std::string_view text);

// One printable line, cut to about `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 80);

std::string replace_all(std::string_view text, std::string_view old, std::string_view with);

// For a file named after a player.
std::string safe_file_name(std::string_view name);

std::string indented(std::string_view text, std::size_t spaces);

// "1 game", "2 games".
std::string count_of(std::size_t count, std::string_view noun);

// " Did you mean 'x'?", or nothing if no candidate is close.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace amazons::host
