#include <fmt/format.h>
#include <amazons/random.hpp>

#include "core/tournament/standings.hpp"
#include "support/checks.hpp"
#include "support/runs.hpp"

namespace amazons::test {
namespace {

using namespace host;

// "rank. name wins-losses" for each row.
std::string rows_of(const Standings& standings) {
  std::string text;
  for (const Standing& row : standings.players) {
    text += fmt::format("{}. {} {}-{}|", row.rank, row.name, row.wins, row.losses);
  }
  return text;
}

Outcome last_entry_wins(const ScheduledGame& scheduled) {
  return {opponent(first_entry_wins(scheduled).winner), Reason::time};
}

TEST_CASE("a round robin is ranked by rating, with the cross table in the same order") {
  const Standings standings =
      standings_of(finished_run(plan_of(kRoundRobin, 3, 2), last_entry_wins));
  CHECK(rows_of(standings) == "1. 2 4-0|2. 1 2-2|3. 0 0-4|");
  CHECK(standings.wins == WinTable{{0, 2, 2}, {0, 0, 2}, {0, 0, 0}});
  CHECK(standings.players[0].rating.elo > 0);
  CHECK(standings.players[1].score_percent() == 50);
  CHECK(standings.players[2].forfeits() == 4);
  CHECK(standings.players[2].losses_by(Reason::time) == 4);
  CHECK(!standings.head_to_head);
}

TEST_CASE("level players share a rank") {
  const Run run = finished_run(plan_of(kRoundRobin, 4, 2), [](const ScheduledGame& scheduled) {
    const bool level =
        scheduled.entries.white + scheduled.entries.black == 3 && scheduled.entries.white % 3 != 0;
    return level ? white_wins(scheduled) : first_entry_wins(scheduled);
  });
  CHECK(rows_of(standings_of(run)) == "1. 0 6-0|2. 1 3-3|2. 2 3-3|4. 3 0-6|");
}

TEST_CASE("a match keeps A first, and leaves a half pair out of its pairs") {
  const Standings standings =
      standings_of(finished_run(plan_of(kMatch, 2, 7), [](const ScheduledGame& scheduled) {
        return scheduled.opening == 1 ? white_wins(scheduled) : last_entry_wins(scheduled);
      }));
  CHECK(rows_of(standings) == "2. 0 1-6|1. 1 6-1|");
  const HeadToHead match = standings.head_to_head.value();
  CHECK(match.pairs == PairCounts{2, 1, 0});
  CHECK(match.difference.elo == doctest::Approx(-400 * std::log10(6)));
  CHECK(standings.players[0].rating.elo == match.difference.elo / 2);
  CHECK(standings.players[1].rating.elo == -match.difference.elo / 2);
}

TEST_CASE("games of different pairs are never taken for a pair") {
  Run run("", plan_of(kMatch, 2, 4));
  for (const std::size_t id : {1, 2}) add_result(run, id, white_wins);
  CHECK(standings_of(run).head_to_head.value().pairs == PairCounts{});
}

TEST_CASE("a knockout is ranked by rounds, and a Swiss by points and then Buchholz") {
  CHECK(rows_of(standings_of(finished_run(plan_of(kKnockout, 5, 1), first_entry_wins))) ==
        "1. 0 2-0|2. 1 1-1|3. 3 1-1|3. 2 0-1|5. 4 0-1|");
  CHECK(rows_of(standings_of(finished_run(plan_of(kSwiss, 6, 1, 2), first_entry_wins))) ==
        "1. 0 2-0|2. 1 1-1|2. 2 1-1|4. 3 1-1|4. 4 1-1|6. 5 0-2|");
}

TEST_CASE("a dropped entry has no row") {
  Plan plan = plan_of(kRoundRobin, 3, 2);
  plan.entries[0].dropped = true;
  const Standings standings = standings_of(finished_run(plan, first_entry_wins));
  CHECK(rows_of(standings) == "1. 1 2-0|2. 2 0-2|");
  CHECK(standings.head_to_head.value().pairs == PairCounts{0, 0, 1});
}

TEST_CASE("time is counted for the side that spent it, and not for the opening") {
  Run run("", plan_of(kMatch, 2, 2));
  GameTree tree;
  for (const char* move : {"d1-d7/g7", "g10-g8/e8", "a4-a5/a6", "j7-j5/h3"})
    tree.play(move_of(move));
  tree.main_note(1).time = Milliseconds(10);
  tree.main_note(2).time = Milliseconds(500);
  tree.main_note(3).time = Milliseconds(30);
  run.add({.id = 1, .tree = tree, .outcome = Outcome{}, .cpu = {Milliseconds(7), Milliseconds(8)}},
          {1, 0}, "journal", 0);
  const Standing black = standings_of(run).players[0];
  CHECK(black.per_move(black.time_ms) == 20);
  CHECK(black.cpu_ms == 8);
}

TEST_CASE("a run with no games yet has finite figures in every format") {
  for (const TournamentFormat* const format : {kRoundRobin, kGauntlet, kSwiss, kKnockout}) {
    for (const std::size_t entries : {2, 3}) {
      for (const Standing& row : standings_of(Run("", plan_of(format, entries, 2, 1))).players) {
        CHECK(row.rating.elo == 0);
        CHECK(std::isfinite(row.rating.error));
        CHECK(row.score_percent() == 0);
        CHECK(row.per_move(row.time_ms) == 0);
      }
    }
  }
}

// Two equal players who are deterministic, so that an opening always gives the same two games.
SprtState sprt_of_equals(std::size_t book, Random& random) {
  Plan plan = plan_of(kMatch, 2, kMostGames);
  plan.sprt = {0, 10};
  plan.openings.resize(book);
  std::vector<Side> winners(2 * book);
  for (Side& winner : winners) winner = kSides[random.below(2)];
  Run run("", plan);
  for (std::size_t id = 0; run.needs(id); ++id) {
    const std::size_t game = id % winners.size();
    run.add({.id = id, .tree = GameTree(numbered_game(game)), .outcome = Outcome{winners[game]}},
            run.schedule().at(id).entries, "journal", 0);
  }
  return run.sprt();
}

TEST_CASE("an SPRT of equal players seldom accepts H1, however short the book") {
  Random random(13);
  for (const auto& [book, runs] : {std::pair{1, 200}, {5, 200}, {50, 100}, {500, 40}}) {
    int accepted = 0;
    for (int i = 0; i < runs; ++i) {
      const SprtState sprt = sprt_of_equals(book, random);
      REQUIRE(sprt.has_ended());
      accepted += sprt.verdict == Verdict::h1 ? 1 : 0;
    }
    INFO(book);
    CHECK(accepted <= runs / 20);
  }
}

TEST_CASE("short losses that repeat are not outweighed by long wins that do not") {
  Plan plan = plan_of(kMatch, 2, 2000);
  plan.sprt = {0, 30};
  Run run("", plan);
  Random random(5);
  for (std::size_t id = 0; id < plan.games && run.needs(id); ++id) {
    const bool crashes = random.below(10) < 7;
    const auto entries = run.schedule().at(id).entries;
    const Side winner = (entries.white == 0) == crashes ? Side::black : Side::white;
    run.add(
        {.id = id, .tree = GameTree(numbered_game(crashes ? 0 : id)), .outcome = Outcome{winner}},
        entries, "journal", 0);
  }
  CHECK(run.sprt().verdict == Verdict::h0);
  CHECK(standings_of(run).head_to_head.value().difference.elo < -100);
}

TEST_CASE("a player is named for its cores only if it clearly used more than one") {
  const auto cores = [](std::uint64_t time_ms, std::uint64_t cpu_ms) {
    return Standing{.clean_time_ms = time_ms, .clean_cpu_ms = cpu_ms}.cores().value_or(0);
  };
  CHECK(cores(10'000, 39'000) == doctest::Approx(3.9).epsilon(0.01));
  CHECK(cores(10'000, 11'000) == 0);
  CHECK(cores(20, 90) == 0);
}

}  // namespace
}  // namespace amazons::test
