// A bot as it is described, by the command line and by its bot.toml.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bots/spec/kind.hpp"
#include "core/protocol/options.hpp"
#include "core/tournament/entry.hpp"
#include "os/process/sandbox.hpp"

namespace amazons::host {

struct PlayerSpec {
  std::string name = {};
  const PlayerKind* kind = &kUciKind;
  bool kind_is_its_own = false;               // It is stated, and so is never guessed.
  const PlayerKind* expected_kind = nullptr;  // By a contest's defaults.
  Words command = {};  // Of a plugin, just its file. Empty if it is to be guessed from its folder.
  Words build = {};
  fs::path base = {};                          // Where the relative paths in both commands start.
  std::optional<fs::path> dir = std::nullopt;  // Where it runs, if not there.
  bool has_own_folder = false;                 // All that is in `base` is the bot's.
  std::string encoding = {};  // Of those of its sources that are not UTF-8, if it is known.
  std::vector<OptionValue> options = {};
  bool in_place = false;
  bool in_process = false;
  bool close_input = false;
  bool bundled = false;

  struct Asked {
    PlayerLimits by_defaults;
    PlayerLimits by_bot_file;
    PlayerLimits by_keys;
  } asked = {};
  PlayerLimits limits = {};  // Those that hold.
  std::shared_ptr<const Sandbox> sandbox = nullptr;
  Words notes = {};  // What the user should know before it plays.
};

// Its own limits, with its kind's margin unless it has another, and with its arena's allowances.
PlayerLimits limits_for(const PlayerSpec& spec);

// Sets `name`, `option.NAME` and the rest, over what the spec has. A limit goes into `limits`.
// Throws InputError.
void apply_key(PlayerSpec& spec, const Key& key, PlayerLimits& limits);
Words key_names();

// The one option by which a bundled bot reads a file. Its other paths are for writing.
inline constexpr std::string_view kWeightsOption = "Weights";

bool is_library(const fs::path& file);

// "ada" for ada.zip or ada.tar.gz. Nothing for a file that is not named as an archive.
std::optional<std::string> archive_stem(const fs::path& file);

}  // namespace amazons::host
