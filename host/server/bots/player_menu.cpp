#include "server/bots/player_menu.hpp"

#include <fmt/format.h>

#include <array>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/ratings/ladder.hpp"

namespace amazons::host {

namespace {

// Otrera's, from level 1.
constexpr std::array kLevelTitles{"Beginner", "Novice", "Casual", "Keen",     "Club",
                                  "Strong",   "Expert", "Master", "Champion", "Maximum"};
constexpr std::size_t kDefaultLevel = 2;
constexpr int kDefaultRating = 1000;
constexpr std::size_t kFirstLevelToSearch = 6;
constexpr Milliseconds kMovetimeOfLevels{1000};  // Seldom used up: their searches are capped.
constexpr Milliseconds kMovetimeOfTopLevel{3000};
// Four times that of an analysis, so that it can prove again whatever that has proven.
constexpr Milliseconds kMovetimeOfProver{20'000};

std::string label_of_level(std::size_t level, std::string_view title) {
  const auto rating = rating_of_level(level);
  return fmt::format("Level {} · {}{}", level, title,
                     rating ? fmt::format(" ({})", 10 * std::lround(*rating / 10.0)) : "");
}

}  // namespace

PlayerMenu::PlayerMenu(
    const std::function<BotStarter(const std::vector<OptionValue>&)>& otrera_with)
    : multipv_engine_(0, {"otrera", "Otrera"},
                      otrera_with({{"MultiPV", "3"}, {"ShowRegions", "true"}})) {
  append({"human", "Person"}, nullptr);
  for (const char* title : kLevelTitles) {
    const std::size_t level = items_.size();
    append({.name = fmt::format("{} (otrera)", title),
            .label = label_of_level(level, title),
            .group = "Otrera",
            .movetime = level == kLevelTitles.size() ? kMovetimeOfTopLevel : kMovetimeOfLevels,
            .searches = level >= kFirstLevelToSearch},
           otrera_with({{"Level", std::to_string(level)}}));
  }
  for (int rating = kLowestRatingOnBoard; rating <= kHighestRatingOnBoard;
       rating += kRatingStepOnBoard) {
    rated_.emplace_back(items_.size(),
                        MenuItem::Description{.name = fmt::format("Rated {} (otrera)", rating),
                                              .label = fmt::format("Otrera ({})", rating),
                                              .movetime = kMovetimeOfLevels,
                                              .searches = false,
                                              .rating = rating},
                        otrera_with({{"Rating", std::to_string(rating)}}));
  }
  const MenuItem& first_rated = rated(kDefaultRating);
  append({first_rated.description().name, "Otrera by rating", "Otrera"}, first_rated.starter());
  prover_ = &append({"Unhurried (otrera)", "Otrera with 20 s a move", "Otrera", kMovetimeOfProver},
                    otrera_with({{"Level", "10"}}));
}

const MenuItem& PlayerMenu::add_bot(const std::string& name, BotStarter starter) {
  std::vector<std::string> taken;
  taken.reserve(items_.size());
  for (const MenuItem& item : items_) taken.push_back(item.description().name);
  const std::string unused = unused_name(name, taken);
  return append({unused, unused, "Bots"}, std::move(starter));
}

const MenuItem* PlayerMenu::find_bot(std::string_view name) const {
  for (const auto* const items : {&rated_, &items_}) {
    const auto found = std::ranges::find_if(*items, [&](const MenuItem& item) {
      return !item.is_person() && item.description().name == name;
    });
    if (found != items->end()) return &*found;
  }
  const std::string other(name);
  const BotStarter starter = lookup_ ? lookup_(other) : nullptr;
  if (!starter) return nullptr;
  const std::scoped_lock lock(looking_up_);
  return &others_.try_emplace(other, 0, MenuItem::Description{other, other}, starter).first->second;
}

const MenuItem& PlayerMenu::rated(std::int64_t rating) const {
  for (const MenuItem& item : rated_) {
    if (item.description().rating == rating) return item;
  }
  throw InputError("rating is {}, but must be a multiple of {} from {} to {}.", rating,
                   kRatingStepOnBoard, kLowestRatingOnBoard, kHighestRatingOnBoard);
}

const MenuItem& PlayerMenu::default_opponent() const { return items_[kDefaultLevel]; }
const MenuItem& PlayerMenu::hint_engine() const { return items_[kLevelTitles.size()]; }

const MenuItem& PlayerMenu::append(MenuItem::Description description, BotStarter starter) {
  return items_.emplace_back(items_.size(), std::move(description), std::move(starter));
}

}  // namespace amazons::host
