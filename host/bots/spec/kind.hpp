// A kind of player says how its bots are started, and what allowances they get. The rest of the
// host goes by these facts, and never by a kind's name.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/embedded.hpp"
#include "core/base/time.hpp"
#include "os/files.hpp"

namespace amazons::host {

class Player;
struct PlayerSpec;
struct BuiltBot;

// For a foreign bot that is started anew for each move.
inline constexpr Milliseconds kMarginForRestarts{2000};

struct PlayerKind {
  std::string_view name;         // As in NAME:COMMAND, and `kind` in a bot.toml.
  std::string_view description;  // For messages: "Botzone bots".

  // Makes the player that amazons-adapter serves on stdio. Null if the bot speaks that protocol
  // itself. Throws Forfeit.
  std::unique_ptr<Player> (*adapt)(const BuiltBot& built) = nullptr;
  // The other way round, for `amazons-adapter to`: the engine plays as a bot of this kind. Its
  // movetime is set only if the user has given one.
  void (*imitate)(const PlayerSpec& engine) = nullptr;

  bool is_library = false;       // Its command is a file to load.
  bool is_foreign = false;       // It was written for another referee, and is told of no clock.
  bool plays_in_copies = false;  // It keeps a game in files, so each game needs a fresh copy.
  bool can_close_input = false;

  std::string_view board = {};  // The named start that its bots are written for.
  std::optional<Milliseconds> margin = std::nullopt;  // For each move, to start the bot in.

  // For the detail of a forfeit on time.
  std::string_view advice_if_late = {};
  std::string_view advice_if_waiting = {};  // For input.

  // For guessing the kind of a bot that is given as sources.
  struct Sources {
    std::string_view signs = {};    // Words, any of which in its code tells of this kind.
    bool are_sure = false;          // They outweigh the kind that a contest expects.
    std::string_view refines = {};  // Another kind of the same site, whose signs these outweigh.
    std::string_view macro = {};    // To define when compiling it.
    std::string_view signs_of_more_input = {};  // Without them, closing its input can only help.

    // For a bot in Java that is written against a server's client library. It is compiled with the
    // files of its kind's lent/ folder, and this class of theirs starts it.
    std::string_view launcher = {};
    std::string_view signs_of_start = {};  // That a main function starts the bot.
  } sources = {};

  struct Check {
    std::string_view advice_if_late = {};
    std::optional<Milliseconds> timeout = std::nullopt;
    bool greets = false;  // Only a bot of this kind can start as one, so no move is needed to tell.
    // Moves from `board`, for a kind whose bots often fail to join a game after an opening.
    std::string_view opening = {};
    std::string_view advice_on_opening = {};
  } check = {};

  // A bot of this kind can be named by the words that start it.
  bool is_a_command() const { return !is_library && sources.launcher.empty(); }
};

// The two that the host chooses by itself, for a library and for any other file.
extern const PlayerKind kPluginKind;
extern const PlayerKind kUciKind;

// What the kinds lend their bots, by their paths in adapters/.
EmbeddedFiles lent_files();

// In any letter case. Null if there is none.
const PlayerKind* find_kind(std::string_view name);

std::span<const PlayerKind* const> player_kinds();

using KindTest = bool (*)(const PlayerKind& kind);
std::vector<std::string> kind_names(KindTest test = nullptr);
std::string kind_descriptions(KindTest test);

// How to name this command as a bot of each kind that passes the test: "legacy:./bot" for…
std::string ways_to_name(std::string_view command, KindTest test);

}  // namespace amazons::host
