#include "web/roster.hpp"

#include <fmt/core.h>

#include <array>

namespace amazons::host {

namespace {

struct Level {
  const char* title;
  const char* plugin;
  Milliseconds pace;
};

// From the weakest.
constexpr std::array<Level, 5> kLevels{{
    {"Beginner", "random", Milliseconds(100)},
    {"Casual", "greedy", Milliseconds(100)},
    {"Club", "mcts", Milliseconds(100)},
    {"Strong", "mcts", Milliseconds(1000)},
    {"Expert", "mcts", Milliseconds(4000)},
}};
constexpr std::size_t kDefaultLevel = 2;
constexpr const char* kPerson = "human";
constexpr const char* kBots = "Bots";

}  // namespace

const Entrant& Candidate::entrant() const {
  const std::scoped_lock lock(building_);
  if (!entrant_) entrant_ = prepare_entrant(find_());
  return *entrant_;
}

Roster::Roster(Catalog catalog) : catalog_(std::move(catalog)) {
  by_text_[kPerson] = &append({kPerson, "Person"}, nullptr);
  // A user's plugin of the same name must not change what a level is.
  const Catalog bundled(catalog_.base(), {});
  for (const Level& level : kLevels) {
    append({fmt::format("{} ({})", level.title, level.plugin),
            fmt::format("Level {} · {}", candidates_.size(), level.title), "Levels", level.pace},
           [bundled, &level] { return bundled.find(level.plugin); });
  }
  for (const Listing& listing : catalog_.listings()) {
    if (by_text_.contains(listing.name)) continue;
    by_text_[listing.name] =
        &append({listing.name, listing.name, kBots},
                [this, name = listing.name] { return catalog_.find(quote(name)); });
  }
}

const Candidate& Roster::add(const std::string& text) {
  if (const auto known = by_text_.find(text); known != by_text_.end()) return *known->second;
  const PlayerSpec spec = catalog_.find(text);
  std::vector<std::string> taken;
  taken.reserve(candidates_.size());
  for (const Candidate& candidate : candidates_) taken.push_back(candidate.description().name);
  const std::string name = unused_name(spec.name, taken);
  return *(by_text_[text] = &append({name, name, kBots}, [spec] { return PlayerSpec(spec); }));
}

const Candidate& Roster::default_opponent() const { return candidates_[kDefaultLevel]; }
const Candidate& Roster::adviser() const { return candidates_[kLevels.size()]; }

const Candidate& Roster::append(Candidate::Description description, Candidate::Finder find) {
  return candidates_.emplace_back(candidates_.size(), std::move(description), std::move(find));
}

}  // namespace amazons::host
