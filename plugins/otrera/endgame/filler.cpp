#include "endgame/filler.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <limits>

namespace otrera {

namespace {

enum Role : std::uint8_t { kEmpty, kAmazon, kBlocker, kRoles };

std::uint64_t key_of(GridIndex index, Role role) {
  return amazons::Random(index * kRoles + role).next();
}

}  // namespace

Filling Filler::fill(const Region& region, std::span<const GridIndex> blockers,
                     std::int64_t effort) {
  if (region.empties.empty()) return {};
  mark(region, blockers, true);
  effort_ = effort;

  Entry entry = look_up();
  // Most regions can be filled completely, and that is the quickest case to prove or to rule out,
  // so it gets half of the effort. The rest raises the lower bound one move at a time.
  effort_ -= effort / 2;
  improve(entry, entry.at_most);
  effort_ = std::max<std::int64_t>(effort_, 0) + effort / 2;
  while (entry.at_least < entry.at_most && effort_ > 0) improve(entry, entry.at_least + 1);

  mark(region, blockers, false);
  return {entry.at_least, entry.at_most, entry.first};
}

std::vector<Move> Filler::sequence(const Region& region, std::span<const GridIndex> blockers,
                                   int moves) {
  mark(region, blockers, true);
  effort_ = std::numeric_limits<std::int64_t>::max();
  std::vector<Move> sequence;
  for (; moves > 0; --moves) {
    Entry entry = look_up();
    improve(entry, moves);
    if (entry.at_least < moves) throw std::logic_error("a region has fewer moves than it had.");
    const auto [from, to, arrow] = sequence.emplace_back(entry.first);
    open_[index_of(from)] = true;
    open_[index_of(to)] = open_[index_of(arrow)] = false;
    std::ranges::replace(amazons_, index_of(from), index_of(to));
  }
  mark(region, blockers, false);
  return sequence;
}

void Filler::mark(const Region& region, std::span<const GridIndex> blockers, bool is_in_use) {
  for (const GridIndex index : region.empties) open_[index] = is_in_use;
  for (const GridIndex index : region.amazons) open_[index] = false;
  for (const GridIndex index : blockers) is_blocker_[index] = is_in_use;
  if (is_in_use) amazons_ = region.amazons;
}

Filler::Entry Filler::look_up() {
  Entry entry = hash_and_count();
  Entry& stored = table_[entry.key % kTableSize];
  if (stored.key != entry.key) {
    fill_greedily(entry);
    stored = entry;
  }
  return stored;
}

// Returns the position's hash key, and an upper bound. Both use only the squares that can still be
// reached.
Filler::Entry Filler::hash_and_count() {
  Entry entry;
  visited_ = amazons_;
  for (const GridIndex index : amazons_)
    entry.key ^= key_of(index, is_blocker_[index] ? kBlocker : kAmazon);
  for (std::size_t i = 0; i < visited_.size(); ++i) {
    for (const int direction : kDirections) {
      if (const GridIndex next = visited_[i] + direction; open_[next]) {
        open_[next] = false;
        visited_.push_back(next);
        entry.key ^= key_of(next, kEmpty);
        ++entry.at_most;
      }
    }
  }
  for (const GridIndex index : std::span(visited_).subspan(amazons_.size())) open_[index] = true;
  effort_ -= std::ssize(visited_);
  return entry;
}

// Finds a lower bound. Each amazon takes single steps and shoots back, always stepping to the
// square with the fewest exits.
void Filler::fill_greedily(Entry& entry) {
  visited_.clear();
  for (GridIndex at : amazons_) {
    for (GridIndex best = 0;; at = best, best = 0) {
      int fewest = 0;
      for (const int direction : kDirections) {
        if (!open_[at + direction]) continue;
        const int exits = open_neighbours(at + direction);
        if (best == 0 || (exits > 0 && (fewest == 0 || exits < fewest))) {
          best = at + direction;
          fewest = exits;
        }
      }
      if (best == 0) break;
      if (entry.at_least++ == 0) entry.first = {square_of(at), square_of(best), square_of(at)};
      open_[best] = false;
      visited_.push_back(best);
    }
  }
  for (const GridIndex index : visited_) open_[index] = true;
}

// Settles whether `wanted` moves can be made, unless the effort runs out.
void Filler::improve(Entry& entry, int wanted) {
  if (entry.at_least >= wanted || entry.at_most < wanted || effort_ <= 0) return;
  bool ruled_out = true;
  for (const FillMove move : ordered_moves()) {
    const GridIndex from = amazons_[move.amazon];
    open_[from] = true;
    open_[move.to] = open_[move.arrow] = false;
    amazons_[move.amazon] = move.to;
    Entry after = look_up();
    improve(after, wanted - 1);
    amazons_[move.amazon] = from;
    open_[move.to] = open_[move.arrow] = true;
    open_[from] = false;

    if (after.at_least + 1 > entry.at_least) {
      entry.at_least = static_cast<std::int16_t>(after.at_least + 1);
      entry.first = {square_of(from), square_of(move.to), square_of(move.arrow)};
    }
    if (entry.at_least >= wanted || effort_ <= 0) {
      ruled_out = false;
      break;
    }
  }
  if (ruled_out) entry.at_most = static_cast<std::int16_t>(wanted - 1);
  table_[entry.key % kTableSize] = entry;
}

// The best moves come first: those that shoot into a corner or a dead end, and leave the amazon
// many exits.
std::vector<Filler::FillMove> Filler::ordered_moves() {
  std::vector<FillMove> moves;
  for (std::size_t amazon = 0; amazon < amazons_.size() && effort_ > std::ssize(moves); ++amazon) {
    const GridIndex from = amazons_[amazon];
    open_[from] = true;
    for (const int direction : kDirections) {
      for (GridIndex to = from + direction; open_[to]; to += direction) {
        const int exits = open_neighbours(to);
        for (const int arrow_direction : kDirections) {
          for (GridIndex arrow = to + arrow_direction; open_[arrow]; arrow += arrow_direction) {
            if (is_blocker_[from] && arrow != from) continue;
            moves.push_back({static_cast<std::uint16_t>(amazon), static_cast<std::uint16_t>(to),
                             static_cast<std::uint16_t>(arrow),
                             static_cast<std::int16_t>(8 * open_neighbours(arrow) - exits)});
          }
        }
      }
    }
    open_[from] = false;
  }
  effort_ -= std::ssize(moves);
  std::ranges::stable_sort(moves, {}, &FillMove::cost);
  return moves;
}

int Filler::open_neighbours(GridIndex index) const {
  int count = 0;
  for (const int direction : kDirections) count += open_[index + direction] ? 1 : 0;
  return count;
}

}  // namespace otrera
