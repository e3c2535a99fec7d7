#include "web/roster.hpp"

#include <fmt/core.h>

#include <array>

namespace amazons::host {

namespace {

// Otrera's, from level 1.
constexpr std::array kLevelTitles{"Beginner", "Novice", "Casual", "Keen",     "Club",
                                  "Strong",   "Expert", "Master", "Champion", "Maximum"};
constexpr std::size_t kDefaultLevel = 2;
constexpr std::size_t kFirstLevelToSearch = 6;
constexpr Milliseconds kPaceOfLevels{1000};  // Seldom used up: their searches are capped.
constexpr Milliseconds kPaceOfTopLevel{3000};
constexpr const char* kPerson = "human";
constexpr const char* kBots = "Bots";

// A user's plugin of the same name must not change what a level is.
Candidate::Finder bundled_otrera(const Catalog& catalog, const std::string& option) {
  return [bundled = Catalog(catalog.base(), {}), text = "otrera,option." + option] {
    return bundled.find(text);
  };
}

}  // namespace

const Entrant& Candidate::entrant() const {
  const std::scoped_lock lock(building_);
  if (!entrant_) entrant_ = prepare_entrant(find_());
  return *entrant_;
}

Roster::Roster(Catalog catalog)
    : catalog_(std::move(catalog)),
      analyst_(0, {"otrera", "Otrera"}, bundled_otrera(catalog_, "MultiPV=3")) {
  by_text_[kPerson] = &append({kPerson, "Person"}, nullptr);
  for (const char* title : kLevelTitles) {
    const std::size_t level = candidates_.size();
    append({.name = fmt::format("{} (otrera)", title),
            .label = fmt::format("Level {} · {}", level, title),
            .group = "Otrera",
            .pace = level == kLevelTitles.size() ? kPaceOfTopLevel : kPaceOfLevels,
            .searches = level >= kFirstLevelToSearch},
           bundled_otrera(catalog_, fmt::format("Level={}", level)));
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
const Candidate& Roster::adviser() const { return candidates_[kLevelTitles.size()]; }

const Candidate& Roster::append(Candidate::Description description, Candidate::Finder find) {
  return candidates_.emplace_back(candidates_.size(), std::move(description), std::move(find));
}

}  // namespace amazons::host
