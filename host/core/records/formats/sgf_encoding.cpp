// The second byte of a character can be \ or ], as in Shift JIS and GBK, so a game can be parsed
// only after it is decoded. But no encoding hides a line end or a round bracket.
#include "core/records/formats/sgf_encoding.hpp"

#include "core/base/text.hpp"
#include "core/records/formats/sgf_syntax.hpp"
#include "core/records/move_words.hpp"

namespace amazons::host {

namespace {

// It is in the root, and so before any move, variation or other game.
std::string_view declared_encoding(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    std::string_view rest = text.substr(i);
    if (rest.front() == '(' && begins_sgf(rest)) break;
    if (rest.starts_with(";B[") || rest.starts_with(";W[")) break;
    if (!equal_ignoring_case(rest.substr(0, 3), "CA[")) continue;
    const char before = trim(text.substr(0, i)).back();
    rest.remove_prefix(3);
    const std::string_view name = take_while(rest, [](char c) {
      return is_letter(c) || detail::is_digit(c) || c == '-' || c == '_' || c == ' ';
    });
    if ((before == ']' || before == ';' || before == '(') && rest.starts_with(']'))
      return trim(name);
  }
  return "";
}

std::string decode_piece(std::string_view bytes, const std::string& encoding, Decoder decode) {
  if (std::ranges::none_of(bytes, [](char c) { return (c & 0x80) != 0; }))
    return std::string(bytes);
  std::string_view cause = "it is not in that encoding";
  try {
    if (auto text = decode(std::string(bytes), encoding)) return *std::move(text);
  } catch (const InputError&) {
    cause = "that encoding is not known";
  }
  throw InputError("it has CA[{}], but {}. Correct that, or give convert its --encoding.",
                   excerpt(encoding, 40), cause);
}

}  // namespace

std::optional<std::string> decode_sgf_game(std::string_view text, Decoder decode) {
  if (decode == nullptr) return std::nullopt;
  const std::string encoding(declared_encoding(text));
  const std::string name = replace_all(lower(encoding), "-", "");
  if (name.empty() || name == "utf8") return std::nullopt;
  if (name.starts_with("iso2022")) {
    throw InputError(
        "it has CA[{0}], whose characters can look like brackets. Give convert --encoding {0}.",
        excerpt(encoding, 40));
  }
  std::string game;
  std::ptrdiff_t depth = 0;
  bool in_value = false;
  std::size_t pieces = 0;
  do {
    check_values(++pieces);
    const std::string_view bytes = text.substr(0, std::min(text.find(')'), text.size() - 1) + 1);
    text.remove_prefix(bytes.size());
    const std::string piece = decode_piece(bytes, encoding, decode);
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const char c = piece[i];
      if (in_value && c == '\\') ++i;
      in_value = in_value ? c != ']' : c == '[';
      if (!in_value && c == '(') ++depth;
      if (!in_value && c == ')') --depth;
    }
    game += piece;
  } while (depth > 0 && !text.empty());
  return game;
}

void take_as_far_as(std::string_view& text, std::string_view decoded) {
  for (const char c : decoded) {
    if (c == ')' || c == '\n') text.remove_prefix(text.find(c) + 1);
  }
}

}  // namespace amazons::host
