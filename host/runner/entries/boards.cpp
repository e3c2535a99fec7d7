#include "runner/entries/boards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/base/text.hpp"

namespace amazons::host {

namespace {

std::size_t count_ready(const AdmittedBots& players) {
  return std::ranges::count_if(players, [](const auto& player) { return player.has_value(); });
}

std::optional<std::string> why_not_playable(const Identity& identity, const Plan& plan) {
  if (!identity.takes_openings && !plan.board.moves().empty())
    return "cannot join a game that has begun.";
  // There may be thousands of entries, and as many openings.
  if (identity.boards.empty() && identity.longest_side == kMaxBoardSize) return std::nullopt;
  for (const Game& game : plan.openings.empty() ? std::span(&plan.board, 1) : plan.openings) {
    const Position& start = game.start();
    if (identity.can_play(start)) continue;
    return fmt::format("plays only {}, not from {}.", excerpt(identity.describe_boards(), 200),
                       excerpt(name_or_fen(start)));
  }
  return std::nullopt;
}

}  // namespace

Position common_start(const AdmittedBots& players, const Plan& plan) {
  // The number that can play it, and then the number for which it is the usual one.
  std::pair<std::size_t, std::size_t> most;
  Position best = standard_start();
  for (const NamedStart& named : kNamedStarts) {
    const Position start = parse_fen(named.fen);
    std::pair<std::size_t, std::size_t> count;
    for (const auto& player : players) {
      if (!player || !player->identity.can_play(start)) continue;
      ++count.first;
      count.second += player->identity.usual_board == named.name ? 1 : 0;
    }
    if (count <= most) continue;
    most = count;
    best = start;
  }
  if (most.first >= std::min<std::size_t>(count_ready(players), 2)) return best;

  std::vector<std::string> wanted;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (!players[i] || players[i]->identity.boards.empty()) continue;
    const auto& boards = players[i]->identity.boards;
    wanted.push_back(fmt::format("{} plays only {}", plan.entries[i].name, join(boards, " or ")));
  }
  throw InputError("there is no board that all can play: {}. Leave one out.", join(wanted, "; "));
}

void check_boards(AdmittedBots& players, Plan& plan, const NoteListener& on_note) {
  std::map<std::size_t, std::string> misfits;
  for (std::size_t i = 0; i < players.size(); ++i) {
    if (auto cause = players[i] ? why_not_playable(players[i]->identity, plan) : std::nullopt)
      misfits[i] = *cause;
    if (players[i] && !players[i]->identity.takes_openings && !plan.openings.empty() &&
        !plan.format->is_contest)
      throw InputError("{} cannot be given an opening. Leave --openings out.",
                       plan.entries[i].name);
  }
  const bool leaves_no_games =
      plan.format->gives_marks || plan.format->is_batch
          ? !misfits.empty() && misfits.begin()->first < plan.opponents
          : !plan.format->is_contest || count_ready(players) < misfits.size() + 2;
  if (!misfits.empty() && leaves_no_games) {
    const auto& [first, cause] = *misfits.begin();
    throw InputError("{} {} Choose another board or player.", plan.entries[first].name, cause);
  }
  for (const auto& [i, cause] : misfits) {
    Entry& entry = plan.entries[i];
    if (entry.is_tried) continue;
    entry.problem = {"it " + cause};
    entry.can_start = false;
    players[i].reset();
    on_note(fmt::format("{} is broken, and forfeits: {}", entry.name, entry.problem.cause));
  }
}

}  // namespace amazons::host
