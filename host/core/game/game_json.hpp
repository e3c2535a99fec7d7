// A game as JSON: a line of the journal, and an element of `games` in the output.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/base/json.hpp"
#include "core/game/game_record.hpp"

namespace amazons::host {

// One line, without its line end. It has all of the record but the tags that its fields contradict.
std::string to_json_line(const GameRecord& record);

// Only `moves` is required, and `start` if it is not `default_start`. Other keys than a game's are
// ignored. Throws InputError.
GameRecord record_from_json(const nlohmann::json& object,
                            const Position& default_start = standard_start());

// {"cp":35}, {"mate":-4} or null.
std::string json_score(const std::optional<Score>& score);

}  // namespace amazons::host
