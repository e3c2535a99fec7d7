#pragma once

#include <sstream>

#include "core/records/game_reader.hpp"

namespace amazons::host {

// A bad game takes up its place, as on the board.
inline std::vector<ListedGame> list_games(std::string_view bytes, const std::string& source,
                                          ReadOptions options = {}) {
  std::istringstream stream{std::string(bytes)};
  std::vector<ListedGame> games;
  options.on_bad_game = [&](const std::string& problem) { games.push_back({.problem = problem}); };
  for_each_game(stream, source, options,
                [&](GameRecord&& record) { games.push_back({std::move(record)}); });
  return games;
}

}  // namespace amazons::host
