#include "server/runs/live_run.hpp"

#include <fmt/format.h>

#include "core/base/digest.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::uint64_t kBytesAtOnce = 16 * kMiB;  // So that no request is long.
constexpr Milliseconds kShortestRest{700};
constexpr int kRestPerWork = 4;  // The cores belong to the bots.

}  // namespace

bool GameFilter::admits(const Result& result) const {
  const auto plays = [&](std::optional<std::size_t> entry) {
    return !entry || entry == result.entries.white || entry == result.entries.black;
  };
  if (!plays(player) || !plays(opponent)) return false;
  return !forfeits || (is_fault(result.reason) && (!player || player == result.losing_entry()));
}

std::string LiveRun::news(const std::string& seen) {
  const std::scoped_lock lock(mutex_);
  if (Clock::now() >= next_refresh_) refresh();
  if (!problem_.empty()) return fmt::format(R"({{"problem":{}}})", json_string(problem_));
  if (bytes_left_ > 0) return fmt::format(R"({{"bytesLeft":{}}})", bytes_left_);
  if (seen == version_) return "{}";
  return fmt::format(R"({{"version":"{}","summary":{}}})", version_, summary_);
}

void LiveRun::refresh() {
  const Instant start = Clock::now();
  problem_.clear();
  try {
    const auto [changed, bytes_left] = follower_.catch_up(kBytesAtOnce);
    bytes_left_ = bytes_left;
    if (changed) data_.reset();
    if (bytes_left > 0) return;
    if (!data_) {
      summary_ = data_.emplace(follower_.run()).summary(standings_of(follower_.run()));
      Digest digest;
      digest.add(summary_);
      version_ = digest.text();
    }
  } catch (const std::exception& error) {
    data_.reset();
    problem_ = error.what();
  }
  const Instant end = Clock::now();
  next_refresh_ = end + std::max<Duration>(kShortestRest, kRestPerWork * (end - start));
}

PageData& LiveRun::data() {
  if (!data_) throw Conflict("The run is still being read. Try again in a moment.");
  return *data_;
}

std::string LiveRun::games(const GameFilter& filter, std::size_t skip, std::size_t most,
                           std::optional<std::size_t> with_game) {
  const std::scoped_lock lock(mutex_);
  PageData& page = data();
  const Results& results = follower_.run().results();
  std::size_t total = 0;
  std::optional<std::size_t> up_to_game;
  results.for_each([&](std::size_t id, const Result& result) {
    if (!filter.admits(result)) return;
    ++total;
    if (id == with_game) up_to_game = total;
  });
  if (up_to_game && most > 0) skip = (total - *up_to_game) / most * most;
  std::vector<std::string> lines;
  std::size_t later = total;
  results.for_each([&](std::size_t, const Result& result) {
    if (!filter.admits(result)) return;
    --later;
    if (later >= skip && later - skip < most) lines.push_back(page.game(result));
  });
  return fmt::format(R"({{"total":{},"skip":{},"games":[{}]}})", total, skip,
                     join({lines.rbegin(), lines.rend()}, ","));
}

std::string LiveRun::game(std::size_t id) {
  const std::scoped_lock lock(mutex_);
  PageData& page = data();
  const Result* const result = follower_.run().results().find(id);
  return result == nullptr ? "null" : page.game(*result);
}

}  // namespace amazons::host
