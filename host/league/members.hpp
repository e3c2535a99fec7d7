// A league's people and their keys. Only a key's hash is kept, so a key is told just once.
#pragma once

#include "core/tournament/entry.hpp"
#include "league/database.hpp"
#include "league/roster.hpp"
#include "server/http/route.hpp"

namespace amazons::host {

inline constexpr std::string_view kNameOfLevels = "Otrera ";  // And then the rung's.

struct Invitation {
  std::string name;
  std::string key;
  std::string link;
};

struct Invited {
  std::vector<Invitation> members = {};
  Words already = {};    // These were members before, and keep their links.
  Words namesakes = {};  // New members whose names were taken.
};

// All or none. Throws InputError.
Invited invite_members(Database& database, const std::vector<Invitee>& invitees);
std::string to_json(const Invited& invited);

// The old link ends. Throws InputError.
Invitation renew_link(Database& database, Id member);

// Each start of the league makes one, and the earlier ones stay good.
std::string make_organiser_key(Database& database);

// A member's id as a caller stays the same when their link is renewed.
Caller identify_in_league(Database& database, const std::string& key);
std::string caller_id_of(Id member);
std::optional<Id> member_of_caller(std::string_view id);

// As the final and a gradebook know the member.
HandIn hand_in_of_member(Database& database, Id member);

}  // namespace amazons::host
