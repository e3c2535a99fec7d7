// Reading whole games is most of a report's work, so it is shared among the cores.
#pragma once

#include <span>

#include "os/system.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/parallel.hpp"

namespace amazons::host {

// Calls take(convert(result, record)) for each game, in their order. Only `convert`
// runs on several threads.
template <class Convert, class Take>
void convert_games(const Run& run, std::span<const Result* const> results, Convert convert,
                   Take take) {
  constexpr std::size_t kGamesInPart = 64;
  constexpr std::size_t kPartsAtOnce = 16;
  using Converted = std::invoke_result_t<Convert, const Result&, GameRecord>;
  while (!results.empty()) {
    const auto now = results.first(std::min(results.size(), kGamesInPart * kPartsAtOnce));
    results = results.subspan(now.size());
    std::vector<std::optional<Converted>> converted(now.size());
    const std::size_t parts = (now.size() + kGamesInPart - 1) / kGamesInPart;
    for_each_in_parallel(parts, usable_cores(), [&](std::size_t part) {
      GameFetcher games(run);
      for (std::size_t i = part * kGamesInPart; i < std::min(now.size(), (part + 1) * kGamesInPart);
           ++i)
        converted[i] = convert(*now[i], games.record(*now[i]));
    });
    for (std::optional<Converted>& one : converted) take(std::move(one).value());
  }
}

// Of all the games that count.
template <class Convert, class Take>
void convert_games(const Run& run, Convert convert, Take take) {
  std::vector<const Result*> results;
  run.results().for_each([&](std::size_t, const Result& result) { results.push_back(&result); });
  convert_games(run, results, convert, take);
}

}  // namespace amazons::host
