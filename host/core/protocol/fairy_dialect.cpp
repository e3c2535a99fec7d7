#include "core/protocol/fairy_dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/notation.hpp>

namespace amazons::host {

OptionValue fairy_variant() { return {"UCI_Variant", "amazons"}; }

bool speaks_fairy_dialect(const Identity& identity) {
  const Option* const variants = find_option(identity.options, fairy_variant().name);
  if (variants == nullptr) return false;
  const auto has = [&](std::string_view game) {
    return std::ranges::count(variants->choices, game) > 0;
  };
  if (has(fairy_variant().value)) return true;
  if (!has("chess")) return false;
  throw Forfeit(Reason::protocol,
                "its UCI_Variant option has no 'amazons'. Fairy-Stockfish needs to be built with "
                "largeboards=yes all=yes.");
}

std::string fairy_fen(const Position& position) {
  Position whole(kFairyBoardSize, kFairyBoardSize, position.to_move());
  for (int y = 0; y < kFairyBoardSize; ++y) {
    for (int x = 0; x < kFairyBoardSize; ++x) {
      whole.set({x, y}, position.contains({x, y}) ? position.at({x, y}) : Cell::arrow);
    }
  }
  return to_fen(whole) + " - - 0 1";
}

std::string fairy_move(Move move) {
  return fmt::format("{0}{1},{1}{2}", to_string(move.from), to_string(move.to),
                     to_string(move.arrow));
}

}  // namespace amazons::host
