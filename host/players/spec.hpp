// A player as the user described it, on the command line or in a bot.toml.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/words.hpp"
#include "core/protocol/options.hpp"
#include "core/referee/player_limits.hpp"
#include "os/files.hpp"
#include "os/process/sandbox.hpp"

namespace amazons::host {

enum class Kind : std::uint8_t { plugin, uci, legacy, botzone, botzone_json };

// It plays through the adapter, knows no clock, and may be started anew for each move.
constexpr bool is_foreign(Kind kind) { return kind != Kind::plugin && kind != Kind::uci; }
constexpr bool is_botzone(Kind kind) { return kind == Kind::botzone || kind == Kind::botzone_json; }

std::string_view name_of(Kind kind);
std::optional<Kind> parse_kind(std::string_view name);
std::vector<std::string> kind_names();

struct PlayerSpec {
  std::string name = {};
  Kind kind = Kind::uci;
  Words command = {};  // Of a plugin, just its file.
  Words build = {};
  fs::path base = {};  // Where the relative paths in both commands start.
  std::optional<fs::path> dir = std::nullopt;
  PlayerLimits limits = {};
  bool in_place = false;
  bool in_process = false;
  bool close_input = false;
  bool bundled = false;
  std::vector<OptionValue> options = {};
  std::optional<fs::path> own_folder = std::nullopt;  // Of a bot that a bot.toml describes.
  std::vector<fs::path> described_by = {};
  std::optional<Sandbox> sandbox = std::nullopt;
};

struct Key {
  std::string name;
  std::string value;
};

// Sets `name`, `movetime`, `option.NAME` and the rest, over what the spec has. A relative `dir`
// starts at `base`. Throws InputError.
void apply_keys(PlayerSpec& spec, const std::vector<Key>& keys, const fs::path& base);

std::vector<std::string> key_names();

bool is_library(const fs::path& file);

}  // namespace amazons::host
