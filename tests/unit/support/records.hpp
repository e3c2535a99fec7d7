#pragma once

#include "core/records/game_reader.hpp"
#include "support/samples.hpp"

namespace amazons::test {

// Each game as its start's name or FEN and its moves, with | between games; or else the error.
inline std::string games_in(std::string_view text, const host::ReadOptions& options = {}) {
  try {
    std::string games;
    for (const host::GameRecord& record : parse_games(text, "f", options)) {
      const Position& start = record.game().start();
      games += games.empty() ? "" : "|";
      games += host::name_of_start(start).value_or(to_fen(start));
      if (!record.game().moves().empty()) games += " " + text_of(record.game().moves());
    }
    return games;
  } catch (const host::InputError& error) {
    return error.what();
  }
}

}  // namespace amazons::test
