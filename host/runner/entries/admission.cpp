#include "runner/entries/admission.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <span>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/interrupt.hpp"
#include "players/check/trial.hpp"
#include "players/find/bot_file.hpp"
#include "players/find/fingerprint.hpp"
#include "runner/entries/entries.hpp"
#include "runner/parallel.hpp"

namespace amazons::host {

namespace {

constexpr const char* kUnreadable = "unreadable";  // In place of a fingerprint.

// Its folder if it has its own, or else the files that it names.
std::vector<fs::path> files_of(const Entry& entry, const Plan& plan) {
  try {
    const PlayerSpec spec = spec_of(entry, plan.plugin_folders);
    if (spec.own_folder) return {*spec.own_folder};
    return locate_player(spec).files;
  } catch (const InputError&) {
    return {full_path(entry.base / unquote(entry.player))};
  }
}

std::string fingerprint(const Entry& entry, const Plan& plan) {
  try {
    return fingerprint_of(spec_of(entry, plan.plugin_folders));
  } catch (const InputError&) {
    return kUnreadable;
  }
}

bool has_changed(const Entry& entry, const Plan& plan) {
  try {
    return !has_fingerprint(spec_of(entry, plan.plugin_folders), entry.fingerprint);
  } catch (const InputError&) {
    return entry.fingerprint != kUnreadable;
  }
}

PreparedPlayer try_to_start(PreparedPlayer prepared, const std::function<void(Player&)>& use = {}) {
  try {
    const auto player = start_player(prepared);
    begin_game(*player, prepared.spec, 0);
    if (use) use(*player);
    prepared.identity = player->identity();
    return prepared;
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();
    throw InputError("{}", forfeit.what());
  }
}

// What an entry of a contest asks for in its own bot.toml.
PlayerSpec own_settings(const PlayerSpec& spec, const Plan& plan) {
  const auto file = spec.own_folder ? find_file(*spec.own_folder, kBotFile) : std::nullopt;
  return file && plan.format->is_contest ? read_bot_keys(*spec.own_folder, {*file}) : PlayerSpec{};
}

[[noreturn]] void refuse_board(const Entry& entry, const Identity& identity,
                               const Position& start) {
  throw InputError("{} plays only {}, not from {}. Choose another board or player.", entry.name,
                   identity.describe_boards(),
                   excerpt(name_of_start(start).value_or(to_fen(start))));
}

}  // namespace

Admission::Admission(Plan& plan, const fs::path& results, std::size_t concurrency,
                     NoteListener on_note)
    : plan_(plan), concurrency_(concurrency), on_note_(std::move(on_note)) {
  if (!plan.sandbox) return;
  sandbox_ = {.readable = plan.sandbox_readable, .secret = {full_path("results")}};
  if (!results.empty()) sandbox_->secret.push_back(results);
  for (const Entry& entry : plan.entries) {
    std::ranges::move(files_of(entry, plan), std::back_inserter(sandbox_->secret));
  }
  require_sandbox(*sandbox_);
}

PreparedPlayers Admission::admit_all() {
  PreparedPlayers players(plan_.entries.size());
  // All are built before any is started, because two entries may be one folder.
  for_each_in_parallel(players.size(), concurrency_, [&](std::size_t i) {
    Entry& entry = plan_.entries[i];
    if (entry.dropped || !entry.fingerprint.empty()) return;
    entry.problem.clear();
    note_problem(entry, [&] { players[i] = prepare(entry); });
  });
  std::mutex notes;
  for_each_in_parallel(players.size(), concurrency_, [&](std::size_t i) {
    Entry& entry = plan_.entries[i];
    if (entry.dropped) return;
    players[i] = entry.fingerprint.empty() ? admit_new(entry, players[i]) : admit_again(entry);
    const std::scoped_lock lock(notes);
    for (const std::string& note : notes_for(entry, players[i])) on_note_(entry.name + note);
  });
  return players;
}

PreparedPlayer Admission::prepare(const Entry& entry, bool build) const {
  PlayerSpec spec = spec_of(entry, plan_.plugin_folders);
  spec.limits = plan_.limits().overridden_by(spec.limits);
  spec.sandbox = sandbox_;
  if (own_settings(spec, plan_).in_process) spec.in_process = false;
  if (!build) spec.build.clear();
  return prepare_player(spec);
}

void Admission::note_problem(Entry& entry, const std::function<void()>& attempt) const {
  try {
    attempt();
  } catch (const InputError& error) {
    if (!plan_.format->is_contest)
      throw InputError("{} cannot start: {}", entry.name, error.what());
    entry.problem = error.what();
  }
}

std::optional<PreparedPlayer> Admission::admit_new(
    Entry& entry, const std::optional<PreparedPlayer>& built) const {
  std::optional<PreparedPlayer> prepared;
  const auto try_moves = [&](Player& player) {
    if (plan_.format->is_contest) entry.problem = first_fault(player, built->spec).value_or("");
  };
  if (built) note_problem(entry, [&] { prepared = try_to_start(*built, try_moves); });
  entry.can_start = prepared.has_value();
  entry.fingerprint = fingerprint(entry, plan_);
  return prepared;
}

std::optional<PreparedPlayer> Admission::admit_again(const Entry& entry) const {
  const auto refuse = [&](const std::string& cause) {
    std::string ways = "--accept-changes to keep its games so far";
    if (plan_.format->entries_can_change()) {
      ways += fmt::format(", --replace {0} to play them again, or --drop {0}", quote(entry.name));
    }
    return InputError("{} {}\nPut it back as it was, or resume with {}.", entry.name, cause, ways);
  };
  std::optional<PreparedPlayer> prepared;
  // Another shard may be running what is built, so it is built again only if that is needed.
  for (const bool build : {false, true}) {
    try {
      if (entry.can_start && (build || !sandbox_)) prepared = try_to_start(prepare(entry, build));
      if (prepared) break;
    } catch (const InputError& error) {
      if (build) throw refuse(std::string("can no longer start: ") + error.what());
    }
  }
  if (has_changed(entry, plan_)) throw refuse("has changed since the run began.");
  return prepared;
}

std::vector<std::string> Admission::notes_for(const Entry& entry,
                                              const std::optional<PreparedPlayer>& prepared) const {
  std::vector<std::string> notes;
  if (!entry.problem.empty()) {
    notes.push_back(
        (entry.can_start ? " is broken, but will play: " : " is broken, and forfeits: ") +
        entry.problem);
  }
  if (!prepared) return notes;
  for (const std::string& note : notes_on(*prepared)) notes.push_back(": " + note);
  if (!plan_.format->is_contest) return notes;
  for (const std::string& note : notes_for_organiser(*prepared, prepared->identity)) {
    notes.push_back(": " + note);
  }
  return notes;
}

std::vector<std::string> Admission::notes_for_organiser(const PreparedPlayer& prepared,
                                                        const Identity& identity) const {
  std::vector<std::string> notes;
  const PlayerSpec own = own_settings(prepared.spec, plan_);
  if (own.limits != PlayerLimits{}) {
    notes.push_back(fmt::format("its bot.toml sets its own limits ({}). Check that this is fair.",
                                own.limits.describe()));
  }
  if (own.in_process) notes.emplace_back("in-process in its bot.toml is ignored in a tournament.");
  if (!identity.can_play(standard_start())) {
    notes.push_back(fmt::format("it plays only on {}, so all others must play there too.",
                                excerpt(fmt::to_string(fmt::join(identity.boards, " or ")))));
  }
  return notes;
}

std::vector<std::string> changed_entries(const Plan& plan) {
  std::vector<std::string> names;
  for (const Entry& entry : plan.entries) {
    if (!entry.dropped && has_changed(entry, plan)) names.push_back(entry.name);
  }
  return names;
}

Position common_start(const PreparedPlayers& players, const Plan& plan) {
  for (const NamedStart& named : kNamedStarts) {
    Position start = parse_fen(named.fen);
    const auto can_play = [&](const auto& one) { return !one || one->identity.can_play(start); };
    if (std::ranges::all_of(players, can_play)) return start;
  }
  std::vector<std::string> wanted;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (!players[i] || players[i]->identity.boards.empty()) continue;
    const auto& boards = players[i]->identity.boards;
    wanted.push_back(
        fmt::format("{} plays only {}", plan.entries[i].name, fmt::join(boards, " or ")));
  }
  throw InputError("there is no board that all can play: {}. Leave one out.",
                   fmt::join(wanted, "; "));
}

void check_boards(const PreparedPlayers& players, const Plan& plan) {
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (!players[i]) continue;
    const Identity& identity = players[i]->identity;
    // There may be thousands of entries, and as many openings.
    if (identity.boards.empty() && identity.longest_side == kMaxBoardSize) continue;
    for (const Game& game : plan.openings.empty() ? std::span(&plan.board, 1) : plan.openings) {
      if (!identity.can_play(game.start())) refuse_board(plan.entries[i], identity, game.start());
    }
  }
}

}  // namespace amazons::host
