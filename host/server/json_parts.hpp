// What the board and the analysis both tell the page.
#pragma once

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/game/outcome.hpp"

namespace amazons::host {

inline nlohmann::json describe_moves(const std::vector<Move>& moves) {
  nlohmann::json list = nlohmann::json::array();
  for (const Move move : moves) list.push_back(to_string(move));
  return list;
}

// For White, whoever reported it.
inline std::string describe_score(Score score, Side reporter) {
  const std::int64_t value = reporter == Side::white ? score.value : -std::int64_t{score.value};
  if (score.proven) return fmt::format("#{:+}", value);
  return signed_tenths(value);
}

}  // namespace amazons::host
