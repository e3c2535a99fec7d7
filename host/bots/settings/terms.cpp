#include "bots/settings/terms.hpp"

#include <utility>

#include "core/base/text.hpp"

namespace amazons::host {
namespace {

Milliseconds usual_margin(const PlayerSpec& spec) {
  return spec.kind->margin.value_or(kDefaultMargin);
}

void refuse_what_cannot_hold(const PlayerSpec& spec) {
  if (spec.in_process && !spec.kind->is_library)
    throw InputError("in-process is only for plugins. Leave it out.");
  if (spec.in_process && spec.sandbox)
    throw InputError("in-process would run it outside the sandbox. Leave that key out.");
  if (spec.in_process && spec.limits.memory_mb)
    throw InputError("its memory cannot be limited in-process. Leave one of the two out.");
  if (spec.in_process && spec.limits.clock == ClockKind::cpu)
    throw InputError("--clock cpu cannot measure it in-process. Leave one of the two out.");
}

}  // namespace

void settle_terms(PlayerSpec& spec, const Terms& terms) {
  const auto& [by_defaults, by_bot_file, by_keys] = spec.asked;
  // The defaults fill in what the flags leave open, and cannot raise a flag either.
  const PlayerLimits most = by_defaults.overridden_by(terms.flags);
  const PlayerLimits organisers = terms.flags.overridden_by(by_defaults.no_higher_than(most, {}));
  PlayerLimits own = by_bot_file.no_higher_than(organisers, usual_margin(spec));
  const bool has_default_time = terms.has_rival && !organisers.limits_search();
  if (has_default_time) {
    own.tc.reset();
    if (own.movetime > kDefaultMovetime) own.movetime.reset();
  }
  spec.limits = organisers.overridden_by(own).overridden_by(by_keys);
  spec.limits.keeps_default_time =
      has_default_time && own.limits_search() && !by_keys.limits_search();

  LimitValues refused = by_bot_file.overridden_by(by_keys).values();
  LimitValues settled = spec.limits.values();
  std::erase_if(refused, [&](const auto& limit) { return settled[limit.first] == limit.second; });
  if (!refused.empty()) {
    spec.notes.push_back(fmt::format(
        "its bot.toml asks for more than the others get ({}). Only keys that are typed after a "
        "player give odds.",
        describe_limits(refused)));
  }
  if (terms.is_contest && std::exchange(spec.in_process, false))
    spec.notes.emplace_back("in-process is ignored in a contest.");
  spec.sandbox = terms.sandbox;
  refuse_what_cannot_hold(spec);
}

LimitValues special_limits(const PlayerSpec& spec, const PlayerLimits& flags, bool is_hand_in) {
  LimitValues limits = spec.limits.values();
  LimitValues usual = flags.values();
  // A student chooses the kind, and with it a margin that others may not have.
  const PlayerKind* const kind = !is_hand_in                     ? spec.kind
                                 : spec.expected_kind != nullptr ? spec.expected_kind
                                                                 : &kUciKind;
  if (spec.limits.movetime || spec.limits.tc)
    limits.try_emplace("margin", std::to_string(usual_margin(spec).count()));
  usual.try_emplace("margin", std::to_string(kind->margin.value_or(kDefaultMargin).count()));
  usual.try_emplace("timeout", std::to_string(kDefaultTimeout.count()));
  std::erase_if(limits, [&](const auto& limit) { return usual[limit.first] == limit.second; });
  return limits;
}

void add_limits_of_class(LimitValues& flags, const PlayerSpec& defaults) {
  const PlayerLimits given = parse_limits(flags).overridden_by(defaults.asked.by_defaults);
  if (!given.memory_mb) flags["memory"] = "1024";
  if (given.movetime || given.tc || given.timeout) return;
  if (given.limits_search()) {
    flags["timeout"] = "10000";
  } else {
    // A foreign bot is told of no clock, and thinks for as long as its arena allows.
    flags["movetime"] = defaults.kind->is_foreign ? "1000" : "100";
  }
}

}  // namespace amazons::host
