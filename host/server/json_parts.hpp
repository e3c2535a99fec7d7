// What the board and the analysis both tell the page.
#pragma once

#include <fmt/format.h>

#include <amazons/notation.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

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
  const double squares = static_cast<double>(value) / 100;
  return std::abs(squares) < 0.05 ? "0.0" : fmt::format("{:+.1f}", squares);
}

}  // namespace amazons::host
