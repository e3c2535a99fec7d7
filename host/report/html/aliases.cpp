#include "report/html/aliases.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>
#include <random>
#include <tuple>

namespace amazons::host {

Aliases::Aliases(const Run& run, bool anonymous) : plan_(run.plan()) {
  if (!anonymous) return;
  numbers_.resize(plan_.entries.size());
  std::iota(numbers_.begin(), numbers_.end(), 0);
  // The marks' opponents keep their places, as does the entry that runs a gauntlet.
  const auto fixed = static_cast<std::ptrdiff_t>(
      plan_.format->view == PairingsView::opponents ? 1 : plan_.opponents);
  std::shuffle(numbers_.begin() + fixed, numbers_.end(), std::random_device());

  std::vector<std::tuple<std::size_t, std::size_t, std::size_t, std::size_t>> games;
  run.results().for_each([&](std::size_t id, const Result& result) {
    const auto [low, high] =
        std::minmax(numbers_[result.entries.white], numbers_[result.entries.black]);
    games.emplace_back(run.schedule().at(id).round.value_or(0), high, low, id);
  });
  std::ranges::sort(games);
  ids_.resize(run.schedule().size());
  for (std::size_t i = 0; i < games.size(); ++i) ids_[std::get<3>(games[i])] = i;
}

std::string Aliases::name(std::size_t entry) const {
  if (!hide_names() || entry < plan_.opponents) return plan_.entries[entry].name;
  return fmt::format("Entry {}", numbers_[entry] - plan_.opponents + 1);
}

}  // namespace amazons::host
