#include "core/proofs/counting.hpp"

#include <algorithm>
#include <amazons/legality.hpp>

namespace amazons::host {

namespace {

// For one search of the loser's moves.
constexpr std::size_t kMostSquaresSearched = 100'000'000;
constexpr std::size_t kMostMovesSearched = 500;

// Adds to `found` the squares that king steps lead to, and puts an arrow on each.
template <class IsOpen>
void flood(Position& position, std::vector<Square>& found, IsOpen is_open) {
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Square from = found[i];
    for (int y = std::max(from.y - 1, 0); y < std::min(from.y + 2, position.height()); ++y) {
      for (int x = std::max(from.x - 1, 0); x < std::min(from.x + 2, position.width()); ++x) {
        if (!is_open(position.at({x, y}))) continue;
        position.set({x, y}, Cell::arrow);
        found.emplace_back(x, y);
      }
    }
  }
}

// The same through empty squares. Returns their number.
std::size_t flood_reach(Position& position, std::vector<Square>& amazons) {
  const std::size_t before = amazons.size();
  flood(position, amazons, [](Cell cell) { return cell == Cell::empty; });
  return amazons.size() - before;
}

bool are_neighbours(Square a, Square b) {
  return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1;
}

}  // namespace

void play_checked(Position& position, Move move) {
  if (const auto cause = why_illegal(position, move))
    throw Flaw("{} is illegal, since {}", to_string(move), *cause);
  position.play(move);
}

void Counting::play_for_winner(Move move) {
  replay_.set_to_move(winner_);
  play_checked(replay_, move);
}

// Leaves the region in found_, and the position without it in rest_. Returns the loser's amazons in
// it.
std::vector<Square> Counting::find_region(const Position& position, Square square) {
  if (position.at(square) == Cell::arrow) throw Flaw("{} is in no region", to_string(square));
  rest_ = position;
  rest_.set(square, Cell::arrow);
  found_.assign(1, square);
  flood(rest_, found_, [](Cell cell) { return cell != Cell::arrow; });
  std::vector<Square> amazons;
  for (const Square at : found_) {
    if (position.at(at) == amazon_of(opponent(winner_))) amazons.push_back(at);
  }
  return amazons;
}

void Counting::claim(ProofState& state, ProofLine& line) {
  const Square square = line.take_square(state.position);
  if (!find_region(state.position, square).empty())
    throw Flaw("the region of {} is claimed, but the loser is in it", to_string(square));
  const std::size_t moves = line.take_number_below(found_.size());
  replay_ = state.position;
  for (std::size_t i = 0; i < moves; ++i) {
    const Move move = line.take_move();
    play_for_winner(move);
    if (rest_.at(move.from) != Cell::arrow)
      throw Flaw("{} is outside the region of {}", to_string(move), to_string(square));
  }
  state.position = rest_;
  state.spare += static_cast<int>(moves);
}

void Counting::concede(ProofState& state, ProofLine& line) {
  const Square square = line.take_square(state.position);
  const std::vector<Square> amazons = find_region(state.position, square);
  const std::size_t moves = line.take_number_below(found_.size());
  if (loser_has_more(moves, state.position, amazons))
    throw Flaw("the loser has more moves than {} in the region of {}", moves, to_string(square));
  state.position = rest_;
  state.spare -= static_cast<int>(moves);
}

bool Counting::loser_has_more(std::size_t moves, const Position& position,
                              const std::vector<Square>& amazons) {
  if (squares_searched_ > kMostSquaresSearched / 10) {
    too_many_.clear();
    squares_searched_ = 0;
  }
  return loser_can_make(moves + 1, position, amazons);
}

// It tries every sequence of these amazons' moves, while all others stand still.
bool Counting::loser_can_make(std::size_t moves, const Position& position,
                              std::vector<Square> amazons) {
  if (moves == 0) return true;
  replay_ = position;
  found_ = amazons;
  const std::size_t reach = flood_reach(replay_, found_);
  squares_searched_ += found_.size();
  if (reach < moves) return false;
  if (squares_searched_ > kMostSquaresSearched || moves > kMostMovesSearched)
    throw Flaw("the loser's moves take too long to count");
  std::string key = std::to_string(moves) + ' ' + std::to_string(reach) + ' ';
  key.append(reinterpret_cast<const char*>(found_.data()), found_.size() * sizeof(Square));
  if (too_many_.contains(key)) return false;

  bool can = false;
  for (Square& amazon : amazons) {
    const Square from = amazon;
    position.for_each_step(from, [&](Square to) {
      position.for_each_arrow(from, to, [&](Square arrow) {
        if (can) return;
        Position next = position;
        next.set_to_move(opponent(winner_));
        next.play({from, to, arrow});
        amazon = to;
        can = loser_can_make(moves - 1, next, amazons);
      });
    });
    amazon = from;
  }
  if (!can) too_many_.insert(std::move(key));
  return can;
}

void Counting::count(const ProofState& state, ProofLine& line) {
  // The loser's reach is filled with arrows, so no move of the winner can make use of it.
  replay_ = state.position;
  found_.clear();
  replay_.for_each_amazon(opponent(winner_), [&](Square at) { found_.push_back(at); });
  const auto reach = static_cast<int>(flood_reach(replay_, found_));
  int moves = 0;
  for (; !line.has_ended() && line.next() != "step"; ++moves) {
    const Move move = line.take_move();
    play_for_winner(move);
    const auto is_beside = [&](Square square) { return are_neighbours(move.from, square); };
    if (move.arrow != move.from && std::ranges::any_of(found_, is_beside))
      throw Flaw("{} does not shoot back, and so could let the loser through", to_string(move));
  }
  int steps = 0;
  while (line.take_if("step")) {
    std::vector<Square> amazons;
    while (!line.has_ended() && line.next() != "step") {
      const Square at = amazons.emplace_back(line.take_square(replay_));
      if (replay_.at(at) != amazon_of(winner_) || state.position.at(at) != amazon_of(winner_))
        throw Flaw("{} holds no amazon of the winner that is still free", to_string(at));
      replay_.set(at, Cell::arrow);
    }
    const auto beside = std::count_if(found_.end() - reach, found_.end(), [&](Square square) {
      return std::ranges::any_of(amazons, [&](Square at) { return are_neighbours(at, square); });
    });
    if (beside < 3 * ++steps)
      throw Flaw("step {} has {} squares to go to, but needs {}", steps, beside, 3 * steps);
  }
  const int total = moves + 2 * steps + state.spare;
  if (total >= reach) return;
  // The loser may be unable to fill all of its reach.
  if (steps > 0 || total < 0 ||
      loser_has_more(total, state.position, {found_.begin(), found_.end() - reach}))
    throw Flaw("the count comes to {}, but the loser can reach {} squares", total, reach);
}

}  // namespace amazons::host
