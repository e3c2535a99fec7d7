#include <numeric>

#include "support/checks.hpp"
#include "support/simulated_league.hpp"

namespace amazons::test {
namespace {

using namespace host;

std::size_t games_between(const SimulatedLeague& league, std::size_t version, std::size_t member) {
  const auto is_theirs = [&](std::size_t i) {
    return !league.players[i].rung && league.players[i].member == member;
  };
  std::size_t games = 0;
  for (const Meeting& meeting : league.meetings) {
    if ((meeting.first == version && is_theirs(meeting.second)) ||
        (meeting.second == version && is_theirs(meeting.first)))
      games += meeting.games();
  }
  return games;
}

void upload_class(SimulatedLeague& league, std::size_t members, double low, double high) {
  for (std::size_t member = 0; member < members; ++member)
    league.upload(member, league.between(low, high));
}

std::size_t rung_named(std::string_view name) {
  return std::ranges::find(ladder(), name, &Rung::name) - ladder().begin();
}

TEST_CASE("A league's rungs keep their ratings, and a version is rated as `rate` would") {
  for (const std::string_view board : kLadderBoards) {
    SimulatedLeague league(1, board);
    const std::size_t version = league.upload(0, 1100);
    for (const auto* const name : {"greedy", "level 5", "mcts 200"})
      league.play(version, rung_named(name), 100);
    league.refit();
    const std::vector<double> rungs = ladder_ratings(league.start).value();
    for (std::size_t i = 0; i < rungs.size(); ++i) {
      CHECK(league.ratings[i].rating.elo == rungs[i]);
      CHECK(league.ratings[i].rating.error == 0);
      CHECK(is_settled(league.ratings[i]));
    }
    RatingEstimate estimate(rungs);
    for (const Meeting& meeting : league.meetings)
      estimate.add(rungs[meeting.second], meeting.first_wins, meeting.second_wins);
    CHECK(std::abs(league.ratings[version].rating.elo - estimate.rating().elo) < 2);
    CHECK(std::abs(league.ratings[version].rating.error - estimate.rating().error) < 2);
    CHECK(league.ratings[version].games == 300);
  }
}

TEST_CASE("A league's fit depends on neither the order of its games nor that of its players") {
  // The larger field has estimated errors.
  for (const std::size_t members : {30, 1100}) {
    SimulatedLeague league(2, kStartWithoutLadder);
    upload_class(league, members, 500, 1500);
    const std::size_t count = league.players.size();
    for (std::size_t i = 0; i < 12 * count; ++i)
      league.play(league.random.below(count), league.random.below(count));
    league.refit();

    std::vector<std::uint32_t> places(count);
    std::iota(places.begin(), places.end(), 0);
    league.random.shuffle(places);
    std::vector<LeaguePlayer> players(count);
    for (std::size_t i = 0; i < count; ++i) players[places[i]] = league.players[i];
    std::vector<Meeting> meetings;
    for (const auto& [first, second, wins, losses, distinct] : league.meetings) {
      meetings.push_back({places[first], places[second], wins, 0, wins});
      meetings.push_back({places[second], places[first], losses, 0, losses});
    }
    league.random.shuffle(meetings);
    const std::vector<LeagueRating> ratings = fit_league(players, meetings, league.start);
    for (std::size_t i = 0; i < count; ++i) {
      REQUIRE(std::abs(ratings[places[i]].rating.elo - league.ratings[i].rating.elo) < 1e-4);
      REQUIRE(std::abs(ratings[places[i]].rating.error - league.ratings[i].rating.error) < 0.05);
      REQUIRE(ratings[places[i]].games == league.ratings[i].games);
    }
  }
}

TEST_CASE("Estimated errors are near the exact ones") {
  for (const bool is_random : {true, false}) {
    SimulatedLeague league(3);
    upload_class(league, 400, -300, 3300);
    const std::size_t count = league.players.size();
    for (std::size_t i = 0; is_random && i < 40 * count; ++i)
      league.play(league.random.below(count), league.random.below(count));
    if (!is_random) league.settle(4000, 11);
    std::vector<Prior> priors(count, {1600, 2000});
    for (std::size_t i = 0; i < ladder().size(); ++i) priors[i] = {league.truths[i], 0};
    const auto exact = fit_ratings(priors, league.meetings, count);
    const auto estimated = fit_ratings(priors, league.meetings, 0);
    double worst = 0;
    for (std::size_t i = ladder().size(); i < count; ++i)
      worst = std::max(worst, std::abs(estimated[i].error / exact[i].error - 1));
    CHECK(worst > 0);
    CHECK(worst < (is_random ? 0.05 : 0.02));
  }
}

TEST_CASE("A league of 150 rates each version soon and honestly, and then rests") {
  SimulatedLeague league(4);
  const std::vector<Course> courses = play_season(league, 150, 300, 100);
  const auto mean = [&](auto measure) { return mean_of(courses, measure); };
  CHECK(mean([](const Course& course) { return std::abs(course.at_60.elo) <= 100; }) >= 0.9);
  CHECK(mean([](const Course& course) { return holds_truth(course.at_60); }) >= 0.92);
  CHECK(mean([](const Course& course) { return holds_truth(course.at_rest); }) >= 0.92);
  CHECK(mean([](const Course& course) { return course.at_60.error; }) < 110);
  CHECK(mean([](const Course& course) { return course.at_rest.error; }) < 78);
  CHECK(mean(&Course::games_to_100) < 75);
  CHECK(mean(&Course::games_to_rest) < 150);
  for (const Course& course : courses) REQUIRE(course.games_to_rest > 0);
  CHECK(league.play_batch(100).empty());
}

TEST_CASE("A lone member is rated against rungs, and never against its own versions") {
  for (const double truth : {-450, 1500, 3800}) {
    SimulatedLeague league(5);
    const std::size_t older = league.upload(7, truth);
    const std::size_t newer = league.upload(7, truth);
    league.players[older].is_playing = true;
    REQUIRE(league.settle(8));
    for (const std::size_t version : {older, newer}) {
      CHECK(league.ratings[version].rung_games == league.ratings[version].games);
      CHECK(league.ratings[version].rating.error < 76);
      CHECK(std::abs(league.miss(version)) < 100);
    }
  }
}

TEST_CASE("Those that are not playing are never paired, and a league without rungs still rests") {
  SimulatedLeague league(6);
  for (LeaguePlayer& rung : league.players) rung.is_playing = false;
  upload_class(league, 30, 900, 1100);
  league.players.back().is_playing = false;
  REQUIRE(league.settle(32));
  for (std::size_t i = 0; i < league.players.size(); ++i) {
    CHECK((league.ratings[i].games > 0) == league.players[i].is_playing);
    CHECK(is_settled(league.ratings[i]) == (i + 1 < league.players.size()));
  }
  CHECK(fit_league({}, {}, league.start).empty());
  CHECK(next_pairings({}, {}, {}, 4, 1).empty());
  CHECK_THROWS(fit_league({{}}, {{0, 1, 1, 1, 2}}, league.start));
}

TEST_CASE("A bot that loses or wins every game settles, beyond the ladder and with a wide error") {
  SimulatedLeague league(7);
  upload_class(league, 10, -300, 3300);
  const std::size_t loser = league.upload(10, -20000);
  const std::size_t winner = league.upload(11, 20000);
  REQUIRE(league.settle(16));
  const Rating low = league.ratings[loser].rating;
  const Rating high = league.ratings[winner].rating;
  CHECK(low.elo + low.error < league.truths.front());
  CHECK(high.elo - high.error > league.truths[ladder().size() - 1]);
  for (const std::size_t i : {loser, winner}) {
    CHECK(std::abs(league.ratings[i].rating.elo) < 6000);
    CHECK(league.ratings[i].rating.error > 500);
    CHECK(league.ratings[i].games <= kMostGamesToSettle + 20);
  }
}

TEST_CASE("Copies of a game do not narrow an error, and a bot that only repeats itself settles") {
  const std::vector<LeaguePlayer> players{{.rung = 12}, {}};
  const auto fit = [&](Meeting meeting) {
    return fit_league(players, {meeting}, standard_start())[1];
  };
  CHECK(fit({0, 1, 500, 500, 2}).rating.error ==
        doctest::Approx(fit({0, 1, 1, 1, 2}).rating.error));

  SimulatedLeague league(8);
  league.most_distinct = 2;
  league.chance = [&](std::size_t a, std::size_t b) { return league.truths[a] > league.truths[b]; };
  const std::size_t version = league.upload(0, 1500);
  REQUIRE(league.settle(4));
  CHECK(league.ratings[version].rating.error > 150);
  CHECK(std::abs(league.miss(version)) < 150);
  CHECK(league.meetings.size() >= 8);
}

TEST_CASE("A crowd far from the middle of the scale stays tied to the rungs") {
  SimulatedLeague league(9);
  upload_class(league, 100, 3300, 3400);
  REQUIRE(league.settle(200));
  double drift = 0;
  for (std::size_t i = ladder().size(); i < league.players.size(); ++i) {
    drift += league.miss(i) / 100;
    REQUIRE(league.ratings[i].rung_games >= 20);
    REQUIRE(league.ratings[i].rating.error < 78);
  }
  CHECK(std::abs(drift) < 20);
}

TEST_CASE("On a start with no ladder, greedy is 1000 and the other rungs are measured") {
  // A league's errors are mostly its ladder's, so it takes many leagues to count them.
  double held = 0;
  double count = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SimulatedLeague league(seed, kStartWithoutLadder);
    upload_class(league, 10, 300, 2400);
    REQUIRE(league.settle(200));
    CHECK(league.ratings[rung_named("greedy")].rating.elo == 1000);
    CHECK(league.ratings[rung_named("greedy")].rating.error == 0);
    for (std::size_t i = 0; i < league.players.size(); ++i) {
      ++count;
      if (holds_truth({league.miss(i), league.ratings[i].rating.error})) ++held;
      REQUIRE(league.ratings[i].rating.error < 180);
      REQUIRE(is_settled(league.ratings[i]));
    }
  }
  CHECK(held / count >= 0.92);
}

TEST_CASE("A new version comes first, on a few games against different strengths") {
  SimulatedLeague league(11);
  upload_class(league, 20, 0, 3000);
  league.settle(200, 8);
  const std::size_t fresh = league.upload(20, 700);
  league.refit();
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const auto pairs = next_pairings(league.players, league.ratings, league.meetings, 500, seed);
    CHECK(pairs.front().first == fresh);
    std::vector<double> opponents;
    for (const auto& [first, second] : pairs) {
      if (first == fresh) opponents.push_back(league.truths[second]);
      CHECK(second != fresh);
    }
    REQUIRE(opponents.size() == 2);
    CHECK(std::abs(opponents[0] - opponents[1]) > 500);
  }
}

TEST_CASE("A member's next version starts near the last") {
  SimulatedLeague league(12);
  league.upload(0, 3000);
  REQUIRE(league.settle(8));
  league.upload(0, 3000);
  for (const auto& [first, second] : league.play_batch(8))
    CHECK(std::abs(league.truths[second] - 3000) < 250);
}

TEST_CASE("One member's stream of uploads does not crowd out the others") {
  SimulatedLeague league(13);
  upload_class(league, 4, 1000, 2000);
  const auto are_settled = [&] {
    return std::ranges::all_of(std::span(league.ratings).subspan(ladder().size(), 4), is_settled);
  };
  do {
    league.upload(4, 1500);
    league.play_batch(2);
    REQUIRE(league.games_today[4] < 450);
  } while (!are_settled());
  CHECK(league.games_today[4] > 100);
}

TEST_CASE("An older version gets its turn among many new ones") {
  SimulatedLeague league(10);
  upload_class(league, 50, 1000, 2000);
  for (LeaguePlayer& player : league.players) player.recent_games = 10;
  const std::size_t older = league.upload(50, 1000);
  league.play(older, rung_named("greedy"), 80);
  league.refit();
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const auto pairs = next_pairings(league.players, league.ratings, league.meetings, 4, seed);
    CHECK(std::ranges::count_if(pairs, [&](auto pair) { return pair.first == older; }) == 1);
  }
}

TEST_CASE("A member who throws games to a friend gives little of the friend's evidence") {
  SimulatedLeague league(14);
  const std::size_t favoured = league.upload(0, 1500);
  league.chance = [&](std::size_t a, std::size_t b) {
    if (a == favoured && !league.players[b].rung) return 1.0;
    if (b == favoured && !league.players[a].rung) return 0.0;
    return score_of(league.truths[a] - league.truths[b]);
  };
  for (int upload = 0; upload < 6; ++upload) {
    league.upload(1, 1550);
    REQUIRE(league.settle(8));
  }
  CHECK(games_between(league, favoured, 1) > 0);
  CHECK(games_between(league, favoured, 1) <= league.ratings[favoured].games / 10);
  CHECK(std::abs(league.miss(favoured)) < 120);
}

TEST_CASE("Versions are told apart when they differ, and seldom when they do not") {
  const auto verdicts = [](double gain) {
    std::map<Comparison, int> counts;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      SimulatedLeague league(seed);
      const std::size_t older = league.upload(0, 1000);
      league.play(older, rung_named("greedy"), 130);
      const std::size_t newer = league.upload(0, 1000 + gain);
      league.refit();
      // The first verdict counts, as it is the one that a member acts on.
      Comparison verdict = compare(league.ratings[newer], league.ratings[older]);
      CHECK(verdict == Comparison::too_early);
      while (verdict == Comparison::too_early && !league.play_batch(8).empty())
        verdict = compare(league.ratings[newer], league.ratings[older]);
      ++counts[verdict];
    }
    return counts;
  };
  CHECK(verdicts(0)[Comparison::alike] >= 35);
  CHECK(verdicts(200)[Comparison::stronger] >= 38);
  CHECK(verdicts(-200)[Comparison::weaker] >= 38);
}

}  // namespace
}  // namespace amazons::test
