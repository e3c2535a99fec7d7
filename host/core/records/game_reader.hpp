// Reads positions and games from text, in any format that the host knows.
#pragma once

#include <functional>
#include <istream>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/sizes.hpp"
#include "core/records/read_context.hpp"

namespace amazons::host {

using GameVisitor = std::function<void(GameRecord&&)>;

inline constexpr std::size_t kLargestGameFile = 2048 * kMiB;

// For what is kept in memory.
inline constexpr std::size_t kLargestFileKept = 64 * kMiB;
inline constexpr std::size_t kMostGamesKept = 200'000;

// Meets at least one game, and keeps none. Throws an InputError that begins with `source`.
void for_each_game(std::istream& bytes, const std::string& source, const ReadOptions& options,
                   const GameVisitor& visit);

std::vector<GameRecord> parse_games(std::string_view bytes, const std::string& source,
                                    const ReadOptions& options = {});

struct ListedGame {
  std::optional<GameRecord> record = std::nullopt;
  std::string problem = {};  // Why it has no record.

  // Throws the problem as an InputError.
  GameRecord& good_record();
};

}  // namespace amazons::host
