// A full disk makes bots fail in many ways, none of which is their fault.
#pragma once

#include <string_view>

#include "players/prepared_player.hpp"

namespace amazons::host {

// Tries to write what a player needs: a little, and a copy of that folder if one is named. Throws a
// std::system_error if the temporary disk has no room for it.
void require_temporary_room(const fs::path& copied_folder = {});

// Empty for a player that plays in no copy.
fs::path copied_folder_of(const PreparedPlayer& prepared);

// Whether the account of a failure has the system's words for a full disk. A bot can say anything.
bool blames_full_disk(std::string_view account);

// Throws a std::system_error if it does, and the disk of that folder is indeed full.
void rule_out_full_folder(const fs::path& folder, std::string_view account);

}  // namespace amazons::host
