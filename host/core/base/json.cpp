#include "core/base/json.hpp"

#include <nlohmann/json.hpp>

namespace amazons::host {

nlohmann::json parse_json(std::string_view text) { return nlohmann::json::parse(text); }

nlohmann::json try_parse_json(std::string_view text, const std::function<void(int)>& on_depth) {
  const nlohmann::json::parser_callback_t callback = [&](int depth, nlohmann::json::parse_event_t,
                                                         nlohmann::json&) {
    on_depth(depth);
    return true;
  };
  return nlohmann::json::parse(text, on_depth ? callback : nullptr, false);
}

std::string json_text(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_text(text); }

}  // namespace amazons::host
