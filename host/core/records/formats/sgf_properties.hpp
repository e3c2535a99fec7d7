// What SGF's properties mean to a record, for its reader and its writer.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace amazons::host {

inline constexpr std::size_t kLongestSgfName = 30;  // In a record, each of its values has a copy.

// These are ours, for what SGF has no words for.
inline constexpr std::string_view kReasonProperty = "XR";
inline constexpr std::string_view kDetailProperty = "XD";
inline constexpr std::string_view kTagsProperty = "XT";    // Each value is name:text.
inline constexpr std::string_view kMarkupProperty = "XM";  // Likewise.
inline constexpr std::string_view kMarksProperty = "XN";   // PGN's numbers.

struct SgfTag {
  std::string_view property;
  std::string_view tag;
};

inline constexpr std::array<SgfTag, 14> kSgfTags{{{"AN", "Annotator"},
                                                  {"BR", "BlackRank"},
                                                  {"BT", "BlackTeam"},
                                                  {"CP", "Copyright"},
                                                  {"GC", "GameComment"},
                                                  {"ON", "Opening"},
                                                  {"OT", "Overtime"},
                                                  {"PC", "Site"},
                                                  {"RU", "Rules"},
                                                  {"SO", "Source"},
                                                  {"TM", "TimeControl"},
                                                  {"US", "EnteredBy"},
                                                  {"WR", "WhiteRank"},
                                                  {"WT", "WhiteTeam"}}};

struct SgfMark {
  std::string_view property;
  std::string_view value;
  std::uint8_t mark;

  // The others judge the position. A node has at most one of each kind.
  bool judges_move() const { return mark <= 6; }
};

inline constexpr std::array<SgfMark, 12> kSgfMarks{{{"TE", "1", 1},
                                                    {"BM", "1", 2},
                                                    {"TE", "2", 3},
                                                    {"BM", "2", 4},
                                                    {"IT", "", 5},
                                                    {"DO", "", 6},
                                                    {"DM", "1", 10},
                                                    {"UC", "1", 13},
                                                    {"GW", "1", 16},
                                                    {"GB", "1", 17},
                                                    {"GW", "2", 18},
                                                    {"GB", "2", 19}}};

// Null if it is none. People leave the 1 out.
inline const SgfMark* find_sgf_mark(std::string_view property, std::string_view value) {
  for (const SgfMark& mark : kSgfMarks) {
    if (mark.property == property && (mark.value == value || value.empty())) return &mark;
  }
  return nullptr;
}

}  // namespace amazons::host
