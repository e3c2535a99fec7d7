// The two files through which an old bot is asked and answers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/game/game.hpp"

namespace amazons::adapters {

inline constexpr std::string_view kInputFile = "amazons.in";
inline constexpr std::string_view kOutputFile = "amazons.out";

std::string format_answer(Move move);

// The first move in the file.
std::optional<Move> parse_answer(std::string_view bytes);

}  // namespace amazons::adapters
