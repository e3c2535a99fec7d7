#include "league/standings.hpp"

#include <cmath>

#include "core/ratings/ladder.hpp"
#include "league/members.hpp"

namespace amazons::host {

const LeagueRating* LadderFit::find(Id bot) const {
  const auto found = std::ranges::lower_bound(bots, bot);
  if (found == bots.end() || *found != bot) return nullptr;
  const LeagueRating& rating = ratings[found - bots.begin()];
  const bool is_fixed = players[found - bots.begin()].rung && rating.rating.error == 0;
  return rating.games > 0 || is_fixed ? &rating : nullptr;
}

void LadderFit::describe(nlohmann::json& row) const {
  const LeagueRating* const found = row["bot"].is_null() ? nullptr : find(row["bot"]);
  row["rating"] =
      found == nullptr ? nlohmann::json() : nlohmann::json(std::lround(found->rating.elo));
  row["error"] =
      found == nullptr ? nlohmann::json() : nlohmann::json(std::lround(found->rating.error));
  row["games"] = found == nullptr ? 0 : found->games;
}

LadderFit fit_ladder(Database& database, const LeagueTerms& terms) {
  LadderFit fit;
  // The meetings come first, so that each of their bots is among those that are read next.
  database.for_each("SELECT * FROM meetings", [&](std::span<const Id> row) {
    const auto at = [&](std::size_t column) { return static_cast<std::uint32_t>(row[column]); };
    fit.meetings.push_back({at(0), at(1), at(2), at(3), at(4)});
  });
  std::map<Id, std::size_t> recent;  // By member.
  database.for_each(fmt::format("SELECT coalesce(member, 0), count(*) FROM games JOIN bots b ON "
                                "b.id IN (white, black) WHERE played > {} GROUP BY 1",
                                unix_time() - kSecondsInDay),
                    [&](std::span<const Id> row) { recent[row[0]] = row[1]; });
  for (const auto& bot : database.rows(R"(SELECT id, coalesce(member, 0) AS member, identity,
      EXISTS (SELECT 1 FROM versions WHERE bot = bots.id AND state = 'playing') AS plays FROM bots ORDER BY id)")) {
    LeaguePlayer player{.member = bot["member"],
                        .is_playing = bot["plays"] == 1,
                        .recent_games = recent[bot["member"]]};
    const auto rung = std::ranges::find(ladder(), bot["identity"].get<std::string>(), &Rung::name);
    if (rung != ladder().end()) player = {.rung = rung - ladder().begin()};
    fit.bots.push_back(bot["id"]);
    fit.players.push_back(player);
  }
  for (Meeting& meeting : fit.meetings) {
    for (std::uint32_t* const bot : {&meeting.first, &meeting.second})
      *bot = std::ranges::lower_bound(fit.bots, *bot) - fit.bots.begin();
  }
  fit.ratings = fit_league(fit.players, fit.meetings, terms.batch().board.position());
  return fit;
}

std::string Viewer::name_sql() const {
  return sees_names ? "m.name"
                    : fmt::format("iif(m.id = {}, m.name, m.pseudonym)", member.value_or(0));
}

nlohmann::json standings_for(Database& database, const LadderFit& fit, const Viewer& viewer) {
  nlohmann::json rows =
      database.rows(fmt::format(R"(SELECT {} AS name, v.id AS version, bot, m.id = ? AS mine
      FROM versions v JOIN members m ON m.id = member WHERE state = 'playing'
      UNION ALL SELECT ? || identity, NULL, id, 0 FROM bots WHERE member ISNULL AND identity LIKE 'level %' ORDER BY bot)",
                                viewer.name_sql()),
                    viewer.member.value_or(0), kNameOfLevels);
  std::multimap<std::int64_t, nlohmann::json, std::greater<>> ranked;
  for (nlohmann::json& row : rows) {
    fit.describe(row);
    row["mine"] = row["mine"] == 1;
    if (const nlohmann::json rating = row["rating"]; !rating.is_null())
      ranked.emplace(rating, std::move(row));
  }
  rows.clear();
  for (auto& [rating, row] : ranked) rows.push_back(std::move(row));
  return rows;
}

}  // namespace amazons::host
