#include "server/bots/player_menu.hpp"

#include <fmt/format.h>

#include <array>

#include "bots/build/build.hpp"
#include "bots/settings/bot_file.hpp"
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
constexpr const char* kPerson = "human";
constexpr const char* kBots = "Bots";

// A user's plugin of the same name must not change what a level is.
MenuItem::Builder bundled_otrera(const Catalog& catalog, const std::string& option) {
  return [bundled = Catalog(catalog.base(), {}), text = "otrera,option." + option] {
    return build_bot(bundled.find(text));
  };
}

std::string label_of_level(std::size_t level, std::string_view title) {
  const auto rating = rating_of_level(level);
  return fmt::format("Level {} · {}{}", level, title,
                     rating ? fmt::format(" ({})", 10 * std::lround(*rating / 10.0)) : "");
}

}  // namespace

const BuiltBot& MenuItem::built() const {
  const std::scoped_lock lock(building_);
  if (!built_) built_ = build_();
  return *built_;
}

PlayerMenu::PlayerMenu(Catalog catalog)
    : catalog_(std::move(catalog)),
      multipv_engine_(0, {"otrera", "Otrera"},
                      bundled_otrera(catalog_, "MultiPV=3,option.ShowRegions=true")) {
  by_text_[kPerson] = &append({kPerson, "Person"}, nullptr);
  for (const char* title : kLevelTitles) {
    const std::size_t level = items_.size();
    append({.name = fmt::format("{} (otrera)", title),
            .label = label_of_level(level, title),
            .group = "Otrera",
            .movetime = level == kLevelTitles.size() ? kMovetimeOfTopLevel : kMovetimeOfLevels,
            .searches = level >= kFirstLevelToSearch},
           bundled_otrera(catalog_, fmt::format("Level={}", level)));
  }
  for (int rating = kLowestRatingOnBoard; rating <= kHighestRatingOnBoard;
       rating += kRatingStepOnBoard) {
    rated_.emplace_back(items_.size(),
                        MenuItem::Description{.name = fmt::format("Rated {} (otrera)", rating),
                                              .label = fmt::format("Otrera ({})", rating),
                                              .movetime = kMovetimeOfLevels,
                                              .searches = false,
                                              .rating = rating},
                        bundled_otrera(catalog_, fmt::format("Rating={}", rating)));
  }
  const MenuItem& first_rated = rated(kDefaultRating);
  append({first_rated.description().name, "Otrera by rating", "Otrera"},
         [&first_rated] { return first_rated.built(); });
  prover_ = &append({"Unhurried (otrera)", "Otrera with 20 s a move", "Otrera", kMovetimeOfProver},
                    bundled_otrera(catalog_, "Level=10"));
  for (const CatalogItem& item : catalog_.items()) {
    if (by_text_.contains(item.name)) continue;
    by_text_[item.name] = &append({item.name, item.name, kBots}, [this, name = item.name] {
      return build_bot(catalog_.find(quote(name)));
    });
  }
}

const MenuItem& PlayerMenu::add(const std::string& text) {
  if (const auto known = by_text_.find(text); known != by_text_.end()) return *known->second;
  const BotSource source = catalog_.find(text);
  std::vector<std::string> taken;
  taken.reserve(items_.size());
  for (const MenuItem& item : items_) taken.push_back(item.description().name);
  const std::string name = unused_name(describe_bot(source, source.origin).name, taken);
  return *(by_text_[text] = &append({name, name, kBots}, [source] { return build_bot(source); }));
}

const MenuItem* PlayerMenu::find_bot(std::string_view name) const {
  for (const auto* const items : {&rated_, &items_}) {
    const auto found = std::ranges::find_if(*items, [&](const MenuItem& item) {
      return !item.is_person() && item.description().name == name;
    });
    if (found != items->end()) return &*found;
  }
  const std::string other(name);
  const MenuItem::Builder build = lookup_ ? lookup_(other) : nullptr;
  if (!build) return nullptr;
  const std::scoped_lock lock(looking_up_);
  return &others_.try_emplace(other, 0, MenuItem::Description{other, other}, build).first->second;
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

const MenuItem& PlayerMenu::append(MenuItem::Description description, MenuItem::Builder build) {
  return items_.emplace_back(items_.size(), std::move(description), std::move(build));
}

}  // namespace amazons::host
