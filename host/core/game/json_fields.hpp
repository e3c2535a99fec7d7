// The members of a game's JSON. One of the wrong kind is an InputError.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "core/base/errors.hpp"

namespace amazons::host {

// Building a JSON tree for the lists would cost as much as refereeing their moves.
template <class Items, class Append>
void append_list(std::string& line, std::string_view key, const Items& items, Append append) {
  line.append(",\"").append(key).append("\":[");
  for (const auto& item : items) {
    append(item);
    line += ',';
  }
  if (line.back() == ',') line.pop_back();
  line += ']';
}

// Null if it is missing or null.
inline const nlohmann::json* json_field(const nlohmann::json& object, const char* key,
                                        bool (nlohmann::json::*fits)() const noexcept,
                                        std::string_view kind) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return nullptr;
  if (!((*found).*fits)()) throw InputError("\"{}\" must be {}.", key, kind);
  return &*found;
}

inline std::optional<std::string> text_field(const nlohmann::json& object, const char* key) {
  const nlohmann::json* const text = json_field(object, key, &nlohmann::json::is_string, "text");
  return text == nullptr ? std::nullopt : std::optional(text->get<std::string>());
}

inline std::optional<std::size_t> count_field(const nlohmann::json& object, const char* key) {
  const nlohmann::json* const count =
      json_field(object, key, &nlohmann::json::is_number_unsigned, "a whole number");
  if (count == nullptr) return std::nullopt;
  return std::min<std::uint64_t>(count->get<std::uint64_t>(), SIZE_MAX);  // A browser has 32 bits.
}

// Empty if it is missing or null.
inline const nlohmann::json& list_field(const nlohmann::json& object, const char* key) {
  static const nlohmann::json none = nlohmann::json::array();
  const nlohmann::json* const list = json_field(object, key, &nlohmann::json::is_array, "a list");
  return list == nullptr ? none : *list;
}

}  // namespace amazons::host
