// A bot has three forms: a PlayerSpec describes it, a PreparedPlayer is built and found, and a
// Player is running. These functions lead from each to the next.
#pragma once

#include <cstdint>
#include <memory>

#include "players/build/sandbox_copy.hpp"
#include "players/find/program.hpp"
#include "players/player.hpp"
#include "players/spec.hpp"

namespace amazons::host {

class CodeSnapshot;

// A player that is built and found, and can be started any number of times.
struct PreparedPlayer {
  PlayerSpec spec;
  Program program;
  bool in_place = false;  // It plays in its own folder, so one game at a time.
  std::shared_ptr<const SandboxCopy> copy = nullptr;  // In a sandbox. The program lies in it.
  Identity identity = {};                             // Once a run has started it, to try it.
  std::shared_ptr<CodeSnapshot> snapshot =
      nullptr;                  // Once a run has admitted it, outside a sandbox.
  bool is_built_apart = false;  // In a copy of its sources, which is temporary if this holds it.
  std::shared_ptr<const ScratchFolder> build_folder = nullptr;
};

// Runs its `build` command. What users name goes through build_player first. Throws InputError.
PreparedPlayer prepare_player(const PlayerSpec& spec);

// What the user should know before it plays.
std::vector<std::string> notes_on(const PreparedPlayer& prepared);

// With its options set. Throws Forfeit, or InputError for an option that it does not have.
std::unique_ptr<Player> start_player(const PreparedPlayer& prepared);

// The same in two steps, so that a player that fails to start still has its logs.
std::unique_ptr<Player> make_player(const PreparedPlayer& prepared);
void connect_player(Player& player, const PlayerSpec& spec);

void set_options(Player& player, const PlayerSpec& spec);

// Gives it the seed, unless the user has chosen one.
void begin_game(Player& player, const PlayerSpec& spec, std::uint64_t seed);

}  // namespace amazons::host
