#include "core/league/next_games.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <map>

#include "core/ratings/ladder.hpp"

namespace amazons::host {

namespace {

// With fewer games than this, the fit's normal curve is a poor picture of what they say.
constexpr std::size_t kGamesOfSearch = 16;

// In log odds.
double variance_of_error(double error) {
  return std::pow(error / (kEloPerLogOdds * kDeviationsFor95), 2);
}

// What one more game tells of a player, at that information a game, against an opponent whose own
// rating has that variance. The more they have met, the more that doubt is what remains.
double worth_of_game(double information, double variance, double games) {
  const double doubt = 1 + (games + 2) * information * variance;
  return information / (doubt * doubt);
}

// Plans a batch one pairing at a time, and counts those planned as if they had been played.
class Matchmaker {
 public:
  Matchmaker(const std::vector<LeaguePlayer>& players, const std::vector<LeagueRating>& ratings,
             const std::vector<Meeting>& meetings, std::uint64_t seed)
      : players_(players), ratings_(ratings), seats_(players.size()), random_(seed) {
    std::map<std::pair<bool, std::size_t>, std::size_t> owners;
    for (std::size_t i = 0; i < players.size(); ++i) {
      const LeaguePlayer& player = players[i];
      const std::pair key(player.rung.has_value(), player.rung.value_or(player.member));
      seats_[i].owner = owners.try_emplace(key, owners.size()).first->second;
      seats_[i].expected = ratings.at(i);
      if (player.is_playing) playing_.push_back(i);
    }
    planned_by_owner_.resize(owners.size());
    for (const Meeting& meeting : meetings) {
      note(meeting);
      note({meeting.second, meeting.first, meeting.second_wins, meeting.first_wins,
            meeting.distinct_games});
    }
    random_.shuffle(playing_);  // Ties go to the first.
    turn_ = random_.below(4);
  }

  std::optional<std::pair<std::size_t, std::size_t>> next() {
    const bool is_for_least_served = ++turn_ % 4 == 0;
    while (const auto player = neediest(is_for_least_served)) {
      if (const auto opponent = opponent_for(*player)) {
        plan(*player, *opponent);
        plan(*opponent, *player);
        return std::pair(*player, *opponent);
      }
      seats_[*player].has_no_opponent = true;
    }
    return std::nullopt;
  }

 private:
  struct Met {
    std::size_t games = 0;
    std::size_t copies = 0;
  };

  struct Seat {
    std::size_t owner = 0;       // Its member, or the rung itself.
    LeagueRating expected = {};  // Once the batch is played.
    std::size_t pairings = 0;
    bool has_no_opponent = false;
    std::map<std::size_t, Met> met = {};  // By owner.
    std::vector<Meeting> first_meetings = {};
  };

  bool is_rung(std::size_t i) const { return players_[i].rung.has_value(); }
  bool is_searching(std::size_t i) const {
    return !is_rung(i) && ratings_[i].games < kGamesOfSearch;
  }

  Met met(std::size_t i, std::size_t other) const {
    const auto found = seats_[i].met.find(seats_[other].owner);
    return found == seats_[i].met.end() ? Met{} : found->second;
  }

  // For its first player.
  void note(const Meeting& meeting) {
    if (!players_.at(meeting.first).is_playing || meeting.games() == 0) return;
    Seat& seat = seats_[meeting.first];
    Met& met = seat.met[seats_.at(meeting.second).owner];
    met.games += meeting.games();
    met.copies += meeting.games() - std::min<std::size_t>(meeting.distinct_games, meeting.games());
    if (is_searching(meeting.first)) seat.first_meetings.push_back(meeting);
  }

  void plan(std::size_t i, std::size_t opponent) {
    Seat& seat = seats_[i];
    ++seat.pairings;
    planned_by_owner_[seat.owner] += 2;
    seat.met[seats_[opponent].owner].games += 2;
    LeagueRating& expected = seat.expected;
    expected.games += 2;
    expected.own_error /= std::sqrt(1 + variance_of_error(expected.own_error) / 2);
    if (!is_rung(opponent)) return;
    expected.rung_games += 2;
    expected.rung_games_owed -= std::min<std::size_t>(expected.rung_games_owed, 2);
  }

  // A batch adds four games to a player's, or a quarter, so that few are spent on a wrong guess.
  bool has_room(std::size_t i) const {
    return seats_[i].pairings < std::max<std::size_t>(2, ratings_[i].games / 8);
  }

  // A fifth of a version's first games are against rungs, so that the field cannot drift.
  bool needs_rung(std::size_t i) const {
    const LeagueRating& expected = seats_[i].expected;
    return expected.rung_games_owed > 0 && 5 * expected.rung_games <= expected.games;
  }

  // No member gives a version more than a tenth of its games, whatever they upload.
  bool can_take(std::size_t i, std::size_t other) const {
    return is_rung(i) || is_rung(other) ||
           (!needs_rung(i) &&
            met(i, other).games + 2 <= std::max<std::size_t>(4, seats_[i].expected.games / 10));
  }

  // The fewer games a version has had, the more the next one tells. Its member's recent games count
  // too, so that a stream of uploads falls behind. And since new versions may never stop coming,
  // some turns go by the member's games alone.
  std::optional<std::size_t> neediest(bool is_for_least_served) const {
    std::optional<std::size_t> best;
    std::size_t least = 0;
    for (const std::size_t i : playing_) {
      const Seat& seat = seats_[i];
      if (seat.has_no_opponent || is_settled(seat.expected) || !has_room(i)) continue;
      const std::size_t recent = players_[i].recent_games + planned_by_owner_[seat.owner];
      std::size_t served = is_for_least_served ? recent : 2 * seat.expected.games + recent;
      // Rungs that are still being measured outnumber the versions, and get only every other turn.
      if (is_rung(i)) served = seat.expected.rung_games / 2 + (turn_ % 2 == 0 ? SIZE_MAX / 2 : 0);
      if (best && served >= least) continue;
      best = i;
      least = served;
    }
    return best;
  }

  // The rating that a new version's next opponent should have. It tries one on each side of the
  // likeliest, and starts from its member's last version.
  double guess_at(std::size_t i) const {
    const std::array<double, 2> ends{static_cast<double>(ladder().front().ratings.front()),
                                     static_cast<double>(ladder().back().ratings.front())};
    RatingEstimate estimate(ends);
    for (std::size_t other = players_.size(); other-- > 0;) {
      if (seats_[other].owner != seats_[i].owner || is_searching(other)) continue;
      estimate.add(ratings_[other].rating.elo, 1, 1);
      break;
    }
    for (const Meeting& meeting : seats_[i].first_meetings) {
      estimate.add(ratings_[meeting.second].rating.elo, meeting.first_wins, meeting.second_wins,
                   std::min(meeting.distinct_games / static_cast<double>(meeting.games()), 1.0));
    }
    constexpr std::array kChances{0.6, 0.35, 0.5};
    return estimate.quantile(kChances[seats_[i].pairings % kChances.size()]);
  }

  std::optional<std::size_t> opponent_for(std::size_t i) const {
    // A ladder is only as firm as its weakest link. So rungs meet by their ratings on 8x8, since an
    // early sweep could part their measured ones for good, and they soon tire of one neighbour.
    const auto elo_for_pairing = [&](std::size_t other) -> double {
      return is_rung(i) ? ladder()[*players_[other].rung].typical_rating()
                        : ratings_[other].rating.elo;
    };
    const double aim = is_searching(i) ? guess_at(i) : elo_for_pairing(i);
    const double staleness = is_rung(i) ? 20 : 400;  // The games that halve a worth.
    std::optional<std::size_t> best;
    double most = 0;
    for (const std::size_t other : playing_) {
      if (seats_[other].owner == seats_[i].owner) continue;
      if (!is_rung(other) && (is_rung(i) || !has_room(other))) continue;
      const double score = score_of(-std::abs(aim - elo_for_pairing(other)));
      const double information = score * (1 - score);
      // What an unsettled opponent learns counts for a little, as it saves a game of its own.
      const double share = is_settled(seats_[other].expected) ? 0 : 0.1;
      if (information * (1 + share) <= most || !can_take(i, other) || !can_take(other, i)) continue;
      const Met before = met(i, other);
      const auto games = static_cast<double>(before.games);
      const auto worth_against = [&](std::size_t opponent) {
        return worth_of_game(information, variance_of_error(ratings_[opponent].own_error), games);
      };
      // No rating fits every opponent, so variety is worth something, and copies are worth nothing.
      const double variety = 1 / (1 + games / staleness + static_cast<double>(before.copies));
      const double worth =
          variety * worth_against(other) * (1 + share * worth_against(i) / information);
      if (worth <= most) continue;
      best = other;
      most = worth;
    }
    return best;
  }

  const std::vector<LeaguePlayer>& players_;
  const std::vector<LeagueRating>& ratings_;
  std::vector<Seat> seats_;
  std::vector<std::size_t> playing_;
  std::vector<std::size_t> planned_by_owner_;  // Games.
  Random random_;
  std::size_t turn_ = 0;
};

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> next_pairings(
    const std::vector<LeaguePlayer>& players, const std::vector<LeagueRating>& ratings,
    const std::vector<Meeting>& meetings, std::size_t most, std::uint64_t seed) {
  Matchmaker matchmaker(players, ratings, meetings, seed);
  std::vector<std::pair<std::size_t, std::size_t>> pairings;
  while (pairings.size() < most) {
    const auto pairing = matchmaker.next();
    if (!pairing) break;
    pairings.push_back(*pairing);
  }
  return pairings;
}

}  // namespace amazons::host
