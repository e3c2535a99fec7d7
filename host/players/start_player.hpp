// From a bot as it is built to a bot that is running.
#pragma once

#include "bots/spec/program.hpp"
#include "players/player.hpp"

namespace amazons::host {

// With its options set. Throws Forfeit, or InputError for an option that it does not have.
std::unique_ptr<Player> start_player(const BuiltBot& built);

// The same in two steps, so that a player that fails to start still has its logs.
std::unique_ptr<Player> make_player(const BuiltBot& built);
void connect_player(Player& player, const PlayerSpec& spec);

void set_options(Player& player, const PlayerSpec& spec);

// Gives it the seed, or the user's if they have chosen one.
void begin_game(Player& player, const PlayerSpec& spec, std::uint64_t seed);

}  // namespace amazons::host
