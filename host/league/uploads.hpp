// Takes in a member's uploads, within their limits.
#pragma once

#include "core/base/sizes.hpp"
#include "league/database.hpp"
#include "league/terms.hpp"

namespace amazons::host {

inline constexpr std::size_t kLargestVersion = 16 * kMiB;
inline constexpr std::size_t kLargestVersionUnpacked = 64 * kMiB;

// Throws a Refusal after the deadline.
void require_time_left(const LeagueTerms& terms);

// Why the member's uploads are no longer tried today. Empty if they are.
std::string why_over_budget(Database& database, Id member);
void charge_version(Database& database, Id version, Duration time, std::size_t bytes);

std::int64_t uploads_left(Database& database, const LeagueTerms& terms, Id member);

// Both throw a Refusal or InputError. The second returns once the upload is on the disk.
void require_room_for_upload(Database& database, const LeagueTerms& terms, Id member,
                             const std::string& file);
Id add_version(Database& database, const LeagueTerms& terms, const fs::path& league, Id member,
               const std::string& named, std::string_view bytes);

}  // namespace amazons::host
