// Which of a member's versions plays.
#pragma once

#include "league/members.hpp"
#include "league/terms.hpp"

namespace amazons::host {

// The setting that is there from the beginning of the final.
inline constexpr const char* kFrozen = "frozen";
bool is_frozen(Database& database);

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
