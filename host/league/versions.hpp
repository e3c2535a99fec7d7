// A member's uploads, and which of them plays.
#pragma once

#include "core/base/sizes.hpp"
#include "league/members.hpp"
#include "league/terms.hpp"

namespace amazons::host {

inline constexpr std::size_t kLargestVersion = 16 * kMiB;
inline constexpr std::size_t kLargestVersionUnpacked = 64 * kMiB;

// The setting that is there from the beginning of the final.
inline constexpr const char* kFrozen = "frozen";

// Why the member's uploads are no longer tried today. Empty if they are.
std::string why_over_budget(Database& database, Id member);
void charge_version(Database& database, Id version, Duration time, std::size_t bytes);

std::int64_t uploads_left(Database& database, const LeagueTerms& terms, Id member);

// Both throw a Refusal or InputError. The second returns once the upload is on the disk.
void require_room_for_upload(Database& database, const LeagueTerms& terms, Id member,
                             const std::string& file);
Id add_version(Database& database, const LeagueTerms& terms, const fs::path& league, Id member,
               const std::string& named, std::string_view bytes);

// What the trial of a waiting version has found. If it works, it takes the place of the last.
void settle_version(Database& database, Id version, const Entry& tried, std::string problem,
                    const std::string& notes);
// The machine could not try it, so it waits on.
void put_off_version(Database& database, Id version, const std::string& problem);

// Both throw Conflict. After a withdrawal, the member's latest other working version plays.
void go_back_to_version(Database& database, const LeagueTerms& terms, Id version);
void withdraw_version(Database& database, Id version);

// With their versions, unless those are frozen. Both throw InputError.
void remove_member(Database& database, Id member);
Invitation bring_back_member(Database& database, Id member);

// As it was tried, under its member's present ID.
Entry entry_of_bot(Database& database, Id bot);

}  // namespace amazons::host
