#include "legacy/exchange.hpp"

#include <amazons/notation.hpp>
#include <cctype>

#include "core/base/text.hpp"

namespace amazons::adapters {

using namespace host;

std::string format_answer(Move move) { return to_string(move) + "\r\n"; }

std::optional<Move> parse_answer(std::string_view bytes) {
  const std::string ascii = ascii_only(bytes);
  for (std::size_t at = 0; at < ascii.size(); ++at) {
    if (at > 0 && std::isalpha(ascii[at - 1]) != 0) continue;
    std::string_view rest = std::string_view(ascii).substr(at);
    if (const auto move = take_move(rest)) return move;
  }
  return std::nullopt;
}

}  // namespace amazons::adapters
