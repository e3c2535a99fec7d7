// A player of a run. Its files are in the store, and the journal's header holds the rest.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/words.hpp"
#include "core/referee/player_limits.hpp"

namespace amazons::host {

namespace fs = std::filesystem;

struct Key {
  std::string name;
  std::string value;

  friend bool operator==(const Key&, const Key&) = default;
};

// A bot's files, and what the user has said of them.
struct BotSource {
  std::string name = {};      // Unless its bot.toml or a key gives another.
  fs::path origin = {};       // Its folder, where the user has it.
  Words command = {};         // As from that folder. Empty if the whole folder is the bot.
  std::string kind = {};      // If it was named with one.
  std::string bot_file = {};  // If it was named by one.
  std::string defaults = {};  // As the text of a defaults.toml.
  std::string encoding = {};  // Of the names in its archives and of its sources, if it is known.
  std::vector<Key> keys = {};
  std::string commit = {};  // If its files are those of a git revision.
  bool bundled = false;

  // The store fills in the rest.
  std::string digest = {};
  fs::path folder = {};         // Among its stored files, which may include some from around it.
  std::vector<Key> paths = {};  // Each word that names a file, and what it becomes.
  bool in_place = false;
  std::vector<fs::path> executables = {};  // A zip file or a USB stick may not keep that right.
  Words notes = {};

  bool is_taken_in() const { return in_place || !digest.empty(); }
  bool plays_like(const BotSource& other) const {
    return !digest.empty() && std::tie(digest, command, kind, keys, bot_file, defaults) ==
                                  std::tie(other.digest, other.command, other.kind, other.keys,
                                           other.bot_file, other.defaults);
  }
};

struct HandIn {
  std::string id = {};
  std::string student = {};
  bool is_late = false;
  std::string digest = {};  // Of what the class last had from the student, which a mend outlasts.

  friend bool operator==(const HandIn&, const HandIn&) = default;
};

struct Entry {
  std::string name = {};
  std::string player = {};      // As it was typed. Only a change of the run looks it up again.
  fs::path base = {};           // Where it was typed. Empty for the run's own folder.
  fs::path defaults_file = {};  // To be read when it is looked up again.
  BotSource bot = {};
  std::optional<HandIn> hand_in = std::nullopt;
  bool dropped = false;

  // What its admission has found.
  bool is_tried = false;
  bool can_start = true;  // If not, it forfeits each game by its problem.
  Failure problem = {};
  LimitValues limits = {};    // Those that it plays under and that differ from the run's flags.
  std::string guess = {};     // How the host has chosen to build and start it, if nothing told it.
  std::string warnings = {};  // What its build has printed, for its author.

  std::size_t version = 1;
  // The revisions of the plan at which this version began to count, ceased to, began again…
  std::vector<std::size_t> turns = {0};
  std::vector<Entry> other_versions = {};
  // Of one of those, when it ceased to count.
  std::size_t wins = 0;
  std::size_t losses = 0;
  std::optional<double> points = std::nullopt;

  bool counts_games_of(std::size_t revision) const {
    return !dropped && (std::ranges::upper_bound(turns, revision) - turns.begin()) % 2 == 1;
  }
  bool is_failed_by_machine() const { return !dropped && problem.culprit == Culprit::machine; }
};

}  // namespace amazons::host
