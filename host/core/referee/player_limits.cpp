#include "core/referee/player_limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <limits>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kLongestTime = std::chrono::hours(24 * 7);

std::optional<Milliseconds> parse_seconds(std::string_view text) {
  const auto seconds = parse_decimal(trim(text));
  if (!seconds || *seconds < 0 || *seconds * 1000 > static_cast<double>(kLongestTime.count())) {
    return std::nullopt;
  }
  return Milliseconds(std::llround(*seconds * 1000));
}

TimeControl parse_clock(std::string_view text, std::string_view label) {
  const std::size_t plus = text.find('+');
  const auto base = parse_seconds(text.substr(0, plus));
  const auto increment =
      parse_seconds(plus == std::string_view::npos ? "0" : text.substr(plus + 1));
  if (!base || !increment || base->count() == 0) {
    throw InputError(
        "{} is '{}', but must be the seconds for the game, from 0.001 to a week, plus the seconds "
        "added after each move: 10+0.1.",
        label, excerpt(text));
  }
  return {*base, *increment};
}

}  // namespace

void PlayerLimits::set(std::string_view key, std::string_view value, std::string_view label) {
  const auto milliseconds = [&](std::int64_t least) {
    return Milliseconds(
        integer_between(fmt::format("{} (in ms)", label), value, least, kLongestTime.count()));
  };
  if (key == "movetime") movetime = milliseconds(1);
  if (key == "margin") margin = milliseconds(0);
  if (key == "timeout") timeout = milliseconds(1);
  if (key == "tc") tc = parse_clock(value, label);
  if (key == "nodes") nodes = integer_between(label, value, 1, 1'000'000'000'000'000);
  if (key == "memory")
    memory_mb = integer_between(fmt::format("{} (in MB)", label), value, 16, 16'000'000);
  if (movetime && tc) throw InputError("movetime and tc are both given. Keep one of them.");
}

std::string PlayerLimits::describe() const {
  std::vector<std::string> keys;
  const auto seconds = [](Milliseconds time) { return static_cast<double>(time.count()) / 1000; };
  if (movetime) keys.push_back(fmt::format("movetime={}", movetime->count()));
  if (tc) keys.push_back(fmt::format("tc={}+{}", seconds(tc->base), seconds(tc->increment)));
  if (nodes) keys.push_back(fmt::format("nodes={}", *nodes));
  if (margin) keys.push_back(fmt::format("margin={}", margin->count()));
  if (timeout) keys.push_back(fmt::format("timeout={}", timeout->count()));
  if (memory_mb) keys.push_back(fmt::format("memory={}", *memory_mb));
  return fmt::to_string(fmt::join(keys, ", "));
}

PlayerLimits PlayerLimits::overridden_by(const PlayerLimits& own) const {
  PlayerLimits result = *this;
  if (own.movetime || own.tc) {
    result.movetime = own.movetime;
    result.tc = own.tc;
  }
  if (own.nodes) result.nodes = own.nodes;
  if (own.margin) result.margin = own.margin;
  if (own.timeout) result.timeout = own.timeout;
  if (own.memory_mb) result.memory_mb = own.memory_mb;
  return result;
}

std::string memory_advice(std::optional<std::int64_t> memory_mb, std::string_view account) {
  const std::string text = lower(account);
  for (const char* sign : {"memory", "alloc", "heap", "thread", "sigsegv", "sigabrt", "sigkill"}) {
    if (memory_mb && text.find(sign) != std::string::npos) {
      return fmt::format(" Its memory was limited to {} MB.", *memory_mb);
    }
  }
  return "";
}

}  // namespace amazons::host
