// What a reader must know before trusting a run's figures. Every report has these sentences.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tournament/standings.hpp"

namespace amazons::host {

std::vector<std::string> caveats_of(const Run& run, const Standings& standings,
                                    bool names_versions = true);

// The parts of that: on the run as a whole, and on one player.
std::optional<std::string> caveat_on_copies(const Run& run, const Standings& standings);

// For a tuning, an SPRT or a rating in which forfeits have decided many games.
std::optional<std::string> caveat_on_forfeits(const Run& run);
std::vector<std::string> caveats_on(const Plan& plan, const Standing& player);

// "Version 2 counts; version 1 had 100 points." Empty if it has had no other.
std::string other_versions_of(const Entry& entry);

inline constexpr std::string_view kOutOfNewGames =
    "the players only repeat their earlier games. Give more --openings";

}  // namespace amazons::host
