// A game as JSON: a line of the journal, and an element of `games` in the output.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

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

// The parser is slow to compile, so all JSON is read through these. The first throws as it does.
// The second gives a discarded value for what is not JSON, and tells `on_depth` how deep it is.
nlohmann::json parse_json(std::string_view text);
nlohmann::json try_parse_json(std::string_view text, const std::function<void(int)>& on_depth = {});

// Both replace the bytes that are not UTF-8. A string gets its quotes.
std::string json_text(const nlohmann::json& value);
std::string json_string(std::string_view text);

}  // namespace amazons::host
