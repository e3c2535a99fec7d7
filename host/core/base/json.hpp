#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace amazons::host {

// The parser is slow to compile, so all JSON is read through these. The first throws as it does.
// The second gives a discarded value for what is not JSON, and tells `on_depth` how deep it is.
nlohmann::json parse_json(std::string_view text);
nlohmann::json try_parse_json(std::string_view text, const std::function<void(int)>& on_depth = {});

// Both replace the bytes that are not UTF-8. A string gets its quotes.
std::string json_text(const nlohmann::json& value);
std::string json_string(std::string_view text);

}  // namespace amazons::host
