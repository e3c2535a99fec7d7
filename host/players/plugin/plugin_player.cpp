#include "players/plugin/plugin_player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <amazons/random.hpp>
#include <cstring>
#include <limits>
#include <mutex>

#include "core/base/text.hpp"
#include "players/plugin/plugin_turn.hpp"

namespace amazons::host {

namespace {

// Fields that the plugin is too old to have stay null.
amazons_plugin read_description(PluginEntry& entry, const fs::path& path) {
  // An entry function may fill in a static struct, and in-process players share it.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  const amazons_plugin* const theirs = entry();
  if (theirs == nullptr) refuse_plugin(path, fmt::format("returned NULL from {}.", kPluginEntry));
  if (theirs->abi_version != AMAZONS_ABI_VERSION) {
    refuse_plugin(
        path, fmt::format("is built for ABI version {}, and this host has version {}. Rebuild it "
                          "with this host's amazons/plugin.h.",
                          theirs->abi_version, AMAZONS_ABI_VERSION));
  }
  amazons_plugin ours{};
  std::memcpy(&ours, theirs, std::min<std::size_t>(theirs->size, sizeof ours));
  if (ours.choose_move == nullptr) {
    refuse_plugin(path, "has no choose_move. Set it, and set size to sizeof(amazons_plugin).");
  }
  return ours;
}

void check(const char* error, std::string_view function) {
  if (error == nullptr) return;
  throw Forfeit(Reason::crash, fmt::format("{} failed: {}", function, excerpt(error, 1000)));
}

class PluginPlayer : public Player {
 public:
  PluginPlayer(const fs::path& path, PluginEntry& entry, std::shared_ptr<const void> library)
      : library_(std::move(library)), plugin_(read_description(entry, path)) {
    const auto text = [](const char* field) { return std::string(field == nullptr ? "" : field); };
    identity_ = {.name = plugin_.name == nullptr ? path.stem().string() : plugin_.name,
                 .author = text(plugin_.author),
                 .description = text(plugin_.description)};
    parse_id("boards " + text(plugin_.boards), identity_);
    for (const auto* line = plugin_.options; line != nullptr && *line != nullptr; ++line) {
      const auto option = parse_option(*line);
      if (!option) {
        refuse_plugin(path,
                      fmt::format("declares the option '{}'. Write it like 'name Width type spin "
                                  "default 8 min 1 max 64'.",
                                  excerpt(*line)));
      }
      identity_.options.push_back(*option);
    }
    declares_seed_ = find_option(identity_.options, "Seed") != nullptr;
    if (!declares_seed_) {
      identity_.options.push_back({"Seed", "spin", "0", 0, std::numeric_limits<int>::max()});
    }
    if (plugin_.create != nullptr) check(plugin_.create(&self_), "create");
  }

  ~PluginPlayer() override {
    if (plugin_.destroy != nullptr) plugin_.destroy(self_);
  }

  const Identity& identity() const override { return identity_; }

  void set_option(const OptionValue& option) override {
    if (equal_ignoring_case(option.name, "Seed")) {
      seed_ = static_cast<std::uint64_t>(parse_integer(option.value).value_or(0));
      if (!declares_seed_) return;
    }
    if (plugin_.set_option == nullptr) return;
    check(plugin_.set_option(self_, option.name.c_str(), option.value.c_str()), "set_option");
  }

  void new_game() override {
    if (plugin_.new_game != nullptr) check(plugin_.new_game(self_), "new_game");
  }

  BestMove choose(const MoveRequest& request, SearchMonitor& monitor) override {
    PluginTurn turn(request, monitor, derive_seed(seed_, request.game.moves().size()));
    amazons_answer answer{.size = sizeof answer, .resign = 0, .move = {}};
    const char* const error = plugin_.choose_move(self_, &turn.request(), &answer);
    turn.rethrow_if_abandoned();
    check(error, "choose_move");
    return turn.read(answer);
  }

 private:
  std::shared_ptr<const void> library_;
  amazons_plugin plugin_;
  Identity identity_;
  bool declares_seed_ = false;
  std::uint64_t seed_ = 0;
  void* self_ = nullptr;
};

}  // namespace

void refuse_plugin(const fs::path& path, std::string_view cause) {
  throw Forfeit(Reason::crash, fmt::format("{} {}", path.filename().string(), cause));
}

std::unique_ptr<Player> make_plugin_player(const fs::path& path, PluginEntry& entry,
                                           std::shared_ptr<const void> library) {
  return std::make_unique<PluginPlayer>(path, entry, std::move(library));
}

}  // namespace amazons::host
