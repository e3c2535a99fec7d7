#include "endgame/proof_search.hpp"

#include <algorithm>
#include <utility>

namespace otrera {

namespace {

constexpr std::int64_t kNodesPerPoll = 256;
constexpr std::size_t kMostMovesLookedUp = 20;
constexpr std::size_t kBucketsOfSmallGames = 4096;
// The table grows only for proofs of this size. Smaller ones are needed again soon or never, and
// room for them all would push the table out of the CPU's cache.
constexpr std::int64_t kLeastNodesWorthRoom = 128;

// These count empty squares.
constexpr int kMostSquaresOfSmallGame = 6;
constexpr int kMostSquaresUnlisted = 9;
constexpr int kLeastSquaresToShare = 11;

std::uint64_t mark_of(const Endgame& game) {
  return (game.mover * 0x9e3779b97f4a7c15 + game.other) * 0xbf58476d1ce4e5b9 +
         game.empty * 0x94d049bb133111eb;
}

}  // namespace

ProofSearch::ProofSearch(SharedProof& shared, Guide guide, Poll poll)
    : shared_(shared),
      board_(shared.board),
      small_games_(0, shared.table.salt(), kBucketsOfSmallGames),
      poll_(std::move(poll)),
      bounds_(board_, filler_),
      guesses_(
          board_, shared.position, std::move(guide), [this] { this->poll(); },
          Lookahead(bounds_, [this](std::size_t nodes) { count_nodes(nodes); })) {}

std::optional<SmallMove> ProofSearch::winning_first_move(const Endgame& game, std::size_t depth,
                                                         std::optional<Move> preferred) {
  for (Ply& ply : plies_) ply.current.reset();
  const auto is_preferred_and_wins = [&](SmallMove move) {
    return preferred == turn_of(board_, move) && !wins(after(game, move), depth + 1, Expect::win);
  };
  const auto move = preferred ? find_move(board_, game, is_preferred_and_wins) : std::nullopt;
  return move ? move : winning_move(game, depth, Expect::win);
}

std::vector<ProofSearch::Step> ProofSearch::steps(std::size_t depth) const {
  std::vector<Step> steps;
  for (const Ply& ply : plies_) {
    if (ply.current && steps.size() < depth) steps.push_back(*ply.current);
  }
  return steps;
}

void ProofSearch::count_nodes(std::size_t nodes) {
  nodes_ += static_cast<std::int64_t>(nodes);
  if (nodes_ >= nodes_told_ + kNodesPerPoll) poll();
}

void ProofSearch::poll() {
  shared_.nodes += nodes_ - std::exchange(nodes_told_, nodes_);
  shared_.proofs += std::exchange(new_proofs_, 0);
  poll_();
  if (shared_.is_stopping) throw ProofStopped();
}

TranspositionTable& ProofSearch::table_for(const Endgame& game) {
  return popcount(game.empty) <= kMostSquaresOfSmallGame ? small_games_ : shared_.table;
}

ProofSearch::Ply& ProofSearch::ply_at(std::size_t depth) {
  if (plies_.size() <= depth) plies_.resize(depth + 1);
  return plies_[depth];
}

bool ProofSearch::wins(const Endgame& whole, std::size_t depth, Expect expect) {
  if (bounds_.mover_wins(whole)) return true;
  const Endgame game = bounds_.simplified(whole);
  if (game.empty != whole.empty) {
    if (bounds_.mover_wins(game)) return true;
    if (bounds_.mover_loses(game)) return false;
  }
  TranspositionTable& table = table_for(game);
  const TranspositionTable::Key key = table.key_of(game);
  table.prefetch(key);
  if (expect == Expect::win && wins_by_counting(game, ply_at(depth).counting_killer)) return true;
  if (const auto known = table.mover_wins(key, game.spare)) return *known;
  const std::int64_t nodes_before = nodes_;
  const bool is_win = winning_move(game, depth, expect).has_value();
  const std::int64_t work = nodes_ - nodes_before;
  table.add(key, game.spare, is_win, work);
  if (&table == &shared_.table && work >= kLeastNodesWorthRoom) ++new_proofs_;
  return is_win;
}

bool ProofSearch::wins_by_counting(const Endgame& game, SmallMove move) {
  if (move.is_spare() || !is_legal(board_, game, move)) return false;
  count_nodes(1);
  return bounds_.mover_loses(after(game, move));
}

std::optional<SmallMove> ProofSearch::winning_move(const Endgame& game, std::size_t depth,
                                                   Expect expect) {
  if (expect == Expect::loss && popcount(game.empty) <= kMostSquaresUnlisted) {
    return find_move(board_, game, [&](SmallMove move) {
      count_nodes(1);
      return !wins(after(game, move), depth + 1, Expect::win);
    });
  }
  Ply& ply = ply_at(depth);
  auto winner = ply.game == game ? std::nullopt : list_moves(game, depth, expect);
  if (!winner) winner = search_moves(game, depth, expect);
  ply.current.reset();
  if (winner) ply.killer = *winner;
  return winner;
}

// Returns a move that is seen to win without a search.
std::optional<SmallMove> ProofSearch::list_moves(const Endgame& game, std::size_t depth,
                                                 Expect expect) {
  Ply& ply = plies_[depth];
  ply.game.reset();
  const auto counted = ply.moves.fill(bounds_, game, ply.killer);
  count_nodes(ply.moves.size());
  if (counted) return ply.counting_killer = *counted;
  if (depth < 2) ply.moves.drop_mirror_images(board_, game);
  if (expect == Expect::win && ply.moves.size() > 0) {
    const std::span<Candidate> shortlist = ply.moves.shortlist(board_, game, ply.killer);
    if (shortlist.size() > 1) {
      if (const auto known = table_win(game, shortlist)) return known;
      guesses_.reorder(game, shortlist);
    }
  }
  ply.game = game;
  return std::nullopt;
}

std::optional<SmallMove> ProofSearch::table_win(const Endgame& game,
                                                std::span<Candidate> shortlist) {
  const TranspositionTable& table = table_for(after(game, shortlist.front().move));
  const std::size_t count = std::min(shortlist.size(), kMostMovesLookedUp);
  std::array<TranspositionTable::Key, kMostMovesLookedUp> keys;
  for (std::size_t i = 0; i < count; ++i)
    table.prefetch(keys[i] = table.key_of(after(game, shortlist[i].move)));
  for (std::size_t i = 0; i < count; ++i) {
    const SmallMove move = shortlist[i].move;
    if (table.mover_wins(keys[i], after(game, move).spare) == false) return move;
  }
  return std::nullopt;
}

std::optional<SmallMove> ProofSearch::search_moves(const Endgame& game, std::size_t depth,
                                                   Expect expect) {
  Ply& ply = plies_[depth];
  const auto is_winning = [&](std::size_t place) {
    const Candidate candidate = ply.moves.at(place);
    ply.current = {candidate.move, place + 1, ply.moves.size()};
    const bool is_trusted = candidate.guess == Candidate::Guess::none
                                ? expect == Expect::win && place == 0
                                : candidate.guess == Candidate::Guess::wins;
    return !wins(after(game, candidate.move), depth + 1, is_trusted ? Expect::loss : Expect::win);
  };
  const bool is_shared = popcount(game.empty) >= kLeastSquaresToShare;
  std::vector<std::size_t> put_off;
  for (std::size_t i = 0; i < ply.moves.size(); ++i) {
    const SmallMove move = ply.moves.at(i).move;
    if (!is_shared || i == 0) {
      if (is_winning(i)) return move;
      continue;
    }
    // Another thread may have finished them, and found the win.
    std::optional<SmallMove> winner;
    std::erase_if(put_off, [&](std::size_t place) {
      const SmallMove other = ply.moves.at(place).move;
      const Endgame next = bounds_.simplified(after(game, other));
      const auto known = shared_.table.mover_wins(shared_.table.key_of(next), next.spare);
      if (known == false) winner = other;
      return known.has_value();
    });
    if (winner) return winner;
    const std::uint64_t hash = mark_of(after(game, move));
    const auto mark = static_cast<std::uint32_t>(hash >> 20) | 1;
    std::atomic<std::uint32_t>& slot = shared_.in_hand[(hash >> 52) % shared_.in_hand.size()];
    if (slot.exchange(mark) == mark) {
      put_off.push_back(i);
      continue;
    }
    const bool is_win = is_winning(i);
    slot = 0;
    if (is_win) return move;
  }
  const auto found = std::ranges::find_if(put_off, is_winning);
  return found == put_off.end() ? std::nullopt : std::optional(ply.moves.at(*found).move);
}

}  // namespace otrera
