#include "core/records/pgn_comment.hpp"

#include "core/base/text.hpp"
#include "core/records/read_context.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kMarkupCommand = "[%sgf ";

template <class Test>
std::string coded_where(std::string_view text, Test needs_code) {
  std::string coded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (needs_code(i) || (text[i] == '&' && text.substr(i + 1, 1) == "#")) {
      coded.append("&#").append(std::to_string(text[i])) += ';';
    } else {
      coded += text[i];
    }
  }
  return coded;
}

}  // namespace

std::string with_codes(std::string_view text, std::string_view specials) {
  return coded_where(text, [&](std::size_t i) {
    return is_control(text[i]) || specials.find(text[i]) != std::string_view::npos;
  });
}

std::string without_codes(std::string_view text) {
  std::string plain;
  for (auto at = text.find("&#"); at != std::string_view::npos; at = text.find("&#")) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 2);
    std::string_view rest = text;
    const auto code = parse_integer(take_digits(rest));
    if (code && *code < 0x80 && take_prefix(rest, ";")) {
      plain += static_cast<char>(*code);
      text = rest;
    } else {
      plain += "&#";
    }
  }
  return plain += text;
}

std::string pgn_comment(std::string_view text) {
  const auto needs_code = [&](std::size_t i) {
    const char c = text[i];
    if (c == ' ' || c == '\n' || c == '\t') return i == 0 || i + 1 == text.size();
    // At the start of a line, programs take these for a tag and an escape.
    if ((c == '[' || c == '%') && i > 0 && text[i - 1] == '\n') return true;
    return is_control(c) || c == '{' || c == '}' || text.substr(i).starts_with(kMarkupCommand);
  };
  return '{' + coded_where(text, needs_code) + '}';
}

std::string pgn_markup(const Tag& markup) {
  return fmt::format("{{{}{} {}]}}", kMarkupCommand, with_codes(markup.name, " {}]"),
                     with_codes(markup.value, "{}]"));
}

std::string read_pgn_comment(std::string_view comment, std::vector<Tag>& markup) {
  std::string text;
  while (true) {
    const std::size_t start = comment.find(kMarkupCommand);
    const std::size_t end = comment.find(']', start);
    if (end == std::string_view::npos) break;
    extend_comment(text, trim(comment.substr(0, start)));
    std::string_view command = comment.substr(0, end).substr(start + kMarkupCommand.size());
    const std::string_view name = take_while(command, [](char c) { return c != ' '; });
    take_prefix(command, " ");
    markup.push_back({without_codes(name), without_codes(command)});
    check_values(markup.size());
    comment.remove_prefix(end + 1);
  }
  extend_comment(text, trim(comment));
  return without_codes(text);
}

}  // namespace amazons::host
