#include "bots/sources/source_file.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/base/text.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kMostOfSourceRead = 4 * kMiB;
constexpr std::size_t kLongestStringKept = 200;

std::string_view first_of(std::string_view starts, std::string_view text) {
  while (!starts.empty()) {
    if (const std::string_view start = take_word(starts); text.starts_with(start)) return start;
  }
  return {};
}

bool is_in_token(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '.' || c >= 0x80;
}

// A short string ends with its line at the latest, so that a stray quote hides little.
std::string_view take_string(std::string_view& text, std::string_view quote, bool is_long) {
  std::size_t end = quote.size();
  while (end < text.size() && !text.substr(end).starts_with(quote) &&
         (is_long || text[end] != '\n'))
    end += text[end] == '\\' ? 2 : 1;
  if (end < text.size() && text[end] != '\n') end += quote.size();
  end = std::min(end, text.size());
  return std::exchange(text, text.substr(end)).substr(0, end);
}

std::string line_ends_of(std::string_view text) {
  std::string ends(std::ranges::count(text, '\n'), '\n');
  return ends;
}

}  // namespace

SourceFile parse_source(std::string_view bytes, const Syntax& syntax) {
  SourceFile file{.path = {}, .language = nullptr, .is_utf8 = is_utf8(bytes)};
  const std::string plain = with_plain_line_ends(bytes);
  std::string_view text = plain;
  take_prefix(text, kByteOrderMark);
  bool is_line_empty = true;
  while (!text.empty()) {
    const char before = file.bare.empty() ? ' ' : file.bare.back();
    const bool transposes = syntax.has_transposes && text.front() == '\'' &&
                            (is_in_token(before) || std::ranges::count(")]}'", before) > 0);
    const std::string_view long_quote = first_of(syntax.long_quotes, text);
    const std::string_view quote = long_quote.empty() ? first_of(syntax.quotes, text) : long_quote;
    std::string_view left_out;
    if (!syntax.comment_start.empty() && take_prefix(text, syntax.comment_start)) {
      left_out = text.substr(0, text.find(syntax.comment_end));
      text.remove_prefix(left_out.size());
      take_prefix(text, syntax.comment_end);
    } else if (!first_of(syntax.comments, text).empty()) {
      take_while(text, [](char c) { return c != '\n'; });
    } else if (syntax.has_docstrings && !long_quote.empty() && is_line_empty) {
      left_out = take_string(text, quote, true);
    } else if (!quote.empty() && !transposes) {
      const std::string_view string = take_string(text, quote, !long_quote.empty());
      file.code += string;
      file.bare += ';' + line_ends_of(string);
      if (string.size() > 2 && string.size() < kLongestStringKept)
        file.strings.emplace(string.substr(1, string.size() - 2));
    } else {
      is_line_empty = text.front() == '\n' || (is_line_empty && trim(text.substr(0, 1)).empty());
      file.code += text.front();
      file.bare += text.front();
      text.remove_prefix(1);
    }
    file.code += line_ends_of(left_out);
    file.bare += line_ends_of(left_out);
  }
  return file;
}

SourceFile read_source(const fs::path& path, const Language* language, const Syntax& syntax) {
  SourceFile file = parse_source(read_start_of_file(path, kMostOfSourceRead), syntax);
  file.path = path;
  file.language = language;
  return file;
}

bool has_any_of(std::string_view text, std::string_view signs) {
  while (!signs.empty()) {
    if (text.find(take_word(signs)) != std::string_view::npos) return true;
  }
  return false;
}

bool is_listed(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (take_word(list) == word) return true;
  }
  return false;
}

bool shows(const SourceFile& file, std::string_view signs) {
  std::string packed = file.bare;
  std::erase_if(packed, [](unsigned char c) { return std::isspace(c) != 0; });
  return has_any_of(packed, signs);
}

std::string_view take_token(std::string_view& code) {
  take_any_of(code, " \t\r\n");
  const std::string_view word = take_while(code, is_in_token);
  if (!word.empty() || code.empty()) return word;
  return std::exchange(code, code.substr(1)).substr(0, 1);
}

}  // namespace amazons::host
