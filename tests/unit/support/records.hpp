#pragma once

#include "core/records/game_reader.hpp"
#include "support/checks.hpp"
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

inline host::GameRecord only_game(std::string_view text) {
  auto records = host::parse_games(text, "f");
  REQUIRE(records.size() == 1);
  return records.front();
}

inline std::string notes_on(const std::string& text) {
  std::string notes;
  host::parse_games(text, "f", {[&](const std::string& note) { notes += note; }});
  return notes;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  return host::replace_all(std::string(times, '.'), ".", text);
}

}  // namespace amazons::test
