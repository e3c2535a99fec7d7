#include "runner/entries/terms.hpp"

#include <fmt/format.h>

#include "players/find/bot_file.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kLongestOwnStart = std::chrono::seconds(30);
constexpr Milliseconds kLongestOwnMove = std::chrono::minutes(10);
constexpr Milliseconds kLongestOwnClock = std::chrono::hours(2);

PlayerSpec keys_of(const fs::path& file, const PlayerSpec& spec) {
  return file.empty() ? PlayerSpec{} : read_bot_files(spec.base, {file});
}

PlayerSpec own_settings(const PlayerSpec& spec, const Entry& entry) {
  const bool has_file = !spec.described_by.empty() && spec.described_by.back() != entry.defaults;
  return keys_of(has_file ? spec.described_by.back() : fs::path(), spec);
}

// So that an entry that hangs cannot hold up everybody's contest for days.
PlayerLimits within_reason(PlayerLimits own, const PlayerLimits& organisers) {
  const Milliseconds timeout =
      std::max(organisers.timeout.value_or(kDefaultTimeout), kDefaultTimeout);
  const Milliseconds move = std::max(timeout, kLongestOwnMove);
  if (own.timeout) own.timeout = std::min(*own.timeout, timeout);
  if (own.movetime) own.movetime = std::min(*own.movetime, move);
  if (own.margin) own.margin = std::min(*own.margin, move);
  if (own.tc)
    own.tc = {std::min(own.tc->base, kLongestOwnClock), std::min(own.tc->increment, move)};
  return own;
}

}  // namespace

void settle_terms(PlayerSpec& spec, const Entry& entry, const Plan& plan) {
  if (plan.is_rung(entry)) return;
  const PlayerLimits organisers = plan.limits().overridden_by(keys_of(entry.defaults, spec).limits);
  const PlayerSpec settings = own_settings(spec, entry);
  PlayerLimits own = settings.limits;
  if (plan.binds_entries())
    own = own.no_higher_than(organisers, spec.kind->margin.value_or(kDefaultMargin));
  if (plan.format->is_contest) {
    own = within_reason(own, organisers);
    if (own.timeout && !spec.typed_limits.timeout) {
      spec.time_to_start = std::min(*own.timeout, organisers.timeout.value_or(kLongestOwnStart));
    }
    if (settings.in_process) spec.in_process = false;
  }
  spec.limits = organisers.overridden_by(own).overridden_by(spec.typed_limits);
}

LimitValues special_limits(const PlayerSpec& spec, const Plan& plan) {
  LimitValues limits = spec.limits.values();
  LimitValues usual = plan.limits().values();
  usual.try_emplace("margin", std::to_string(spec.kind->margin.value_or(kDefaultMargin).count()));
  std::erase_if(limits, [&](const auto& limit) { return usual[limit.first] == limit.second; });
  return limits;
}

std::vector<std::string> notes_on_terms(const PlayerSpec& spec, const Entry& entry,
                                        const Plan& plan) {
  const PlayerSpec settings = own_settings(spec, entry);
  LimitValues settled = spec.limits.values();
  const LimitValues typed = spec.typed_limits.values();
  LimitValues granted;
  LimitValues refused;
  for (const auto& [key, value] : settings.limits.values()) {
    const bool is_time = key == "movetime" || key == "tc";
    if (typed.contains(key) || (is_time && (spec.typed_limits.movetime || spec.typed_limits.tc)))
      continue;
    (settled[key] == value ? granted : refused)[key] = value;
  }
  std::vector<std::string> notes;
  if (!refused.empty()) {
    notes.push_back(
        fmt::format("its bot.toml asks for more than this run allows ({}), and does not get it.",
                    describe_limits(refused)));
  }
  if (!plan.format->is_contest) return notes;
  if (!granted.empty()) {
    notes.push_back(fmt::format("its bot.toml sets its own limits ({}). Check that this is fair.",
                                describe_limits(granted)));
  }
  if (settings.in_process)
    notes.emplace_back("in-process in its bot.toml is ignored in a tournament.");
  return notes;
}

}  // namespace amazons::host
