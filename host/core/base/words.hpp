// Quoting, for players and their commands. Quotes protect; a backslash is an ordinary character,
// so that Windows paths need no care.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace amazons::host {

using Words = std::vector<std::string>;

// Splits at any of the separators outside quotes, and keeps the quotes. Throws InputError.
Words split_outside_quotes(std::string_view text, std::string_view separators);

std::string unquote(std::string_view text);

// A command's words, unquoted.
Words split_words(std::string_view command);

// The reverse of unquote. It is also safe to paste into a POSIX shell, and on Windows it has the
// quotes that cmd.exe knows.
std::string quote(std::string_view word);

std::string join_words(const Words& words);

}  // namespace amazons::host
