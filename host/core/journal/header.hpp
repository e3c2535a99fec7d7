// The header line of a journal.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/tournament/plan.hpp"

namespace amazons::host {

inline constexpr std::string_view kJournalFormat = "amazons-journal";
inline constexpr int kJournalVersion = 2;

// Without its line end.
std::string to_header_line(const Plan& plan);

// Throws InputError or a JSON exception.
Plan plan_from_header(nlohmann::json header);

// An entry by itself, as a header has it.
std::string to_json_line(const Entry& entry);
Entry entry_from_json(nlohmann::json written);

// From all that the shards of a run must agree on, which leaves out their machines' paths.
std::string id_of(Plan plan);

// The text as a journal gives it back: bytes that are not UTF-8 are replaced.
std::string as_stored(const std::string& text);

}  // namespace amazons::host
