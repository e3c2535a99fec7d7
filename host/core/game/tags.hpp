// A record's tags, and how they stand to its own fields. A tag holds a date, a round, an id or a
// result only where the field cannot hold all of it.
#pragma once

#include "core/game/game_record.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostTags = 10'000;

inline constexpr std::string_view kDateTextTag = "DateText";      // As in "summer 1999".
inline constexpr std::string_view kResultTextTag = "ResultText";  // As in "B+7" or "1/2-1/2".
inline constexpr std::string_view kTerminationTag = "Termination";
inline constexpr std::string_view kReasonTag = "TerminationReason";
inline constexpr std::string_view kDetailTag = "TerminationDetails";

// In any letter case. Null if there is none.
const Tag* find_tag(const std::vector<Tag>& tags, std::string_view name);

// For readers. Each sets the field, and adds a tag if the text says more. All throw InputError at
// kMostTags.
void add_tag(GameRecord& record, std::string_view name, std::string_view value);
void read_id(GameRecord& record, std::string_view text);
void read_round(GameRecord& record, std::string_view text);
void read_date(GameRecord& record, std::string_view text);

// SGF's "W+R" and its like, with the colours as they are written.
std::optional<Outcome> parse_result_text(std::string_view text);

// The PGN standard's word. Empty for an unknown reason.
std::string_view termination_of(Reason reason);

// PGN and SGF have their own order for tags and markup, so their readers settle on one.
void sort_by_name(GameRecord& record);

// Without those that the fields now contradict, as after the undoing of a result.
std::vector<Tag> tags_to_write(const GameRecord& record);

}  // namespace amazons::host
