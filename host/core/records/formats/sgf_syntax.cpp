#include "core/records/formats/sgf_syntax.hpp"

#include <amazons/notation.hpp>

#include "core/base/text.hpp"
#include "core/records/formats/sgf_properties.hpp"
#include "core/records/read_context.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

[[noreturn]] void fail_sgf(std::string_view text) {
  throw InputError("'{}' is not SGF. A game reads (;GM[18];W[djddgd]); check its brackets.",
                   excerpt(take_word(text), 30));
}

// Old files pad a name with small letters, as in GaMe.
std::string capitals_of(std::string_view written) {
  const auto is_small = [](char c) { return c >= 'a'; };
  std::string name(written);
  if (!std::ranges::all_of(name, is_small)) std::erase_if(name, is_small);
  for (char& c : name) c = static_cast<char>('A' + detail::letter_number(c));
  return name;
}

std::string_view take_property_name(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view written = take_letters(rest);
  skip_blanks(rest);
  if (written.empty() || written.size() > kLongestSgfName || !rest.starts_with('[')) fail_sgf(text);
  text = rest;
  return written;
}

std::string without_escapes(std::string_view value) {
  std::string plain;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool is_escaped = value[i] == '\\';
    const char c = value[is_escaped ? ++i : i];
    if (c != '\n' || !is_escaped) plain += c;
  }
  return plain;
}

// As in C[nice;W[gagcec], which would swallow the move.
bool ends_with_move(std::string_view value) {
  const std::size_t node = value.rfind(';');
  if (node == std::string_view::npos) return false;
  value.remove_prefix(node);
  return (take_prefix(value, ";W[") || take_prefix(value, ";B[")) &&
         take_letters(value).size() == 6 && value.empty();
}

// As in PB[Ann (;EV[null], where the game was cut short.
bool ends_in_next_game(std::string_view value) {
  const std::size_t game = find_root(value);
  return game != std::string_view::npos && value.find(']', game) == std::string_view::npos;
}

std::string_view take_property_value(std::string_view& text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != ']') end += text[end] == '\\' ? 2 : 1;
  const std::string_view value = text.substr(1, end - 1);
  if (end >= text.size() || ends_with_move(value) || ends_in_next_game(value))
    throw InputError("a [ is not closed. Add the ].");
  text.remove_prefix(end + 1);
  return value;
}

}  // namespace

std::string SgfProperty::full_name() const { return capitals_of(written_name); }

std::string SgfProperty::text() const { return without_escapes(value); }

std::string SgfProperty::line() const {
  std::string plain = text();
  std::ranges::replace_if(plain, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return plain;
}

std::optional<Tag> SgfProperty::pair() const {
  std::size_t colon = 0;
  while (colon < value.size() && value[colon] != ':') colon += value[colon] == '\\' ? 2 : 1;
  if (colon >= value.size()) return std::nullopt;
  return Tag{without_escapes(value.substr(0, colon)), without_escapes(value.substr(colon + 1))};
}

bool begins_sgf(std::string_view text) {
  if (!take_prefix(text, "(")) return false;
  skip_blanks(text);
  return text.starts_with(';') || text.starts_with("GM[") || text.starts_with("FF[");
}

std::size_t find_root(std::string_view text) {
  constexpr std::array kOfRoot{"FF[", "GM[", "SZ[", "CA[", "EV[", "PB[", "PW[", "AP["};
  std::size_t at = text.find("(;");
  while (at != std::string_view::npos && std::ranges::count(kOfRoot, text.substr(at + 2, 3)) == 0)
    at = text.find("(;", at + 1);
  return at;
}

std::vector<SgfProperty> take_sgf_tree(std::string_view& text) {
  if (!text.starts_with('(')) fail_sgf(text);
  std::vector<SgfProperty> properties;
  std::size_t depth = 0;
  std::uint32_t node = 0;
  do {
    if (text.empty())
      throw InputError("a ( is not closed, so the game may be cut short. Add the ).");
    if (const char c = text.front(); c == '(' || c == ')') {
      check_nesting(c == '(' ? ++depth : --depth);
      properties.push_back({c, node + 1});
      check_values(properties.size());
      node += 2;
      text.remove_prefix(1);
    } else if (c == ';') {
      ++node;
      text.remove_prefix(1);
    } else {
      const std::string_view written = take_property_name(text);
      const bool is_usual = written.size() <= 2 && written.front() < 'a' && written.back() < 'a';
      const int name = is_usual ? sgf_name(written) : sgf_name(capitals_of(written));
      for (; text.starts_with('['); skip_blanks(text)) {
        properties.push_back({name, node, written, take_property_value(text)});
        check_values(properties.size());
      }
    }
    skip_blanks(text);
  } while (depth > 0);
  take_end_of_sgf_tree(text);
  return properties;
}

void take_end_of_sgf_tree(std::string_view& text) {
  skip_blanks(text);
  if (text.starts_with(';') || text.starts_with(')')) fail_sgf(text);
}

}  // namespace amazons::host
