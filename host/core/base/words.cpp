#include "core/base/words.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/errors.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

class QuoteTracker {
 public:
  // True if this character opens or closes a quotation.
  bool toggles(char c) {
    if (open_ == 0 ? c != '"' && c != '\'' : c != open_) return false;
    open_ = open_ == 0 ? c : '\0';
    return true;
  }
  bool inside() const { return open_ != 0; }

 private:
  char open_ = 0;
};

}  // namespace

Words split_outside_quotes(std::string_view text, std::string_view separators) {
  Words parts(1);
  QuoteTracker quotes;
  for (const char c : text) {
    if (!quotes.toggles(c) && !quotes.inside() && separators.find(c) != std::string_view::npos) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  if (quotes.inside()) {
    throw InputError(
        "a quote is not closed in: {}\nTo use a quote as a character, put it inside quotes of the "
        "other kind.",
        excerpt(text, 200));
  }
  return parts;
}

std::string unquote(std::string_view text) {
  std::string word;
  QuoteTracker quotes;
  for (const char c : text) {
    if (!quotes.toggles(c)) word += c;
  }
  return word;
}

Words split_words(std::string_view command) {
  Words words;
  for (const std::string& part : split_outside_quotes(command, " \t\r\n")) {
    if (!part.empty()) words.push_back(unquote(part));
  }
  return words;
}

std::string quote(std::string_view word) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view(kOnWindows ? "_-+=./:@\\" : "_-+=./:@%").find(c) !=
               std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  if (kOnWindows) return '"' + replace_all(word, "\"", R"("'"'")") + '"';
  return '\'' + replace_all(word, "'", R"('"'"')") + '\'';
}

std::string join_words(const Words& words) {
  std::string command;
  for (const std::string& word : words) command += (command.empty() ? "" : " ") + quote(word);
  return command;
}

}  // namespace amazons::host
