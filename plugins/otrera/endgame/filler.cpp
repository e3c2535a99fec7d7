#include "endgame/filler.hpp"

#include <algorithm>
#include <amazons/random.hpp>

namespace otrera {

namespace {

enum Role : std::uint8_t { kEmpty, kAmazon, kDoor, kRoles };

std::uint64_t key_of(Spot spot, Role role) { return amazons::Random(spot * kRoles + role).next(); }

}  // namespace

Filling Filler::fill(const Region& room, std::span<const Spot> doors, std::int64_t effort) {
  if (room.empties.empty()) return {};
  for (const Spot spot : room.empties) open_[spot] = true;
  for (const Spot spot : doors) door_[spot] = true;
  amazons_ = room.amazons;
  effort_ = effort;

  Knowledge known = look_up();
  // A full filling is the usual case, and the quickest to find or to rule out, so it gets half of
  // the effort. The rest raises the sure count a move at a time.
  effort_ -= effort / 2;
  improve(known, known.most);
  effort_ = std::max<std::int64_t>(effort_, 0) + effort / 2;
  while (known.sure < known.most && effort_ > 0) improve(known, known.sure + 1);

  for (const Spot spot : room.empties) open_[spot] = false;
  for (const Spot spot : doors) door_[spot] = false;
  return {known.sure, known.most, known.first};
}

Filler::Knowledge Filler::look_up() {
  Knowledge known = survey();
  Knowledge& stored = table_[known.key % kTableSize];
  if (stored.key != known.key) {
    plod(known);
    stored = known;
  }
  return stored;
}

// Only the squares that can still be reached count, and only they go into the key.
Filler::Knowledge Filler::survey() {
  Knowledge known;
  visited_ = amazons_;
  for (const Spot spot : amazons_) known.key ^= key_of(spot, door_[spot] ? kDoor : kAmazon);
  for (std::size_t i = 0; i < visited_.size(); ++i) {
    for (const int direction : kDirections) {
      if (const Spot next = visited_[i] + direction; open_[next]) {
        open_[next] = false;
        visited_.push_back(next);
        known.key ^= key_of(next, kEmpty);
        ++known.most;
      }
    }
  }
  for (const Spot spot : std::span(visited_).subspan(amazons_.size())) open_[spot] = true;
  effort_ -= std::ssize(visited_);
  return known;
}

// Each amazon takes single steps and shoots back, always to the square with the fewest ways on.
void Filler::plod(Knowledge& known) {
  visited_.clear();
  for (Spot at : amazons_) {
    for (Spot best = 0;; at = best, best = 0) {
      int fewest = 0;
      for (const int direction : kDirections) {
        if (!open_[at + direction]) continue;
        const int ways = open_neighbours(at + direction);
        if (best == 0 || (ways > 0 && (fewest == 0 || ways < fewest))) {
          best = at + direction;
          fewest = ways;
        }
      }
      if (best == 0) break;
      if (known.sure++ == 0) known.first = {square_of(at), square_of(best), square_of(at)};
      open_[best] = false;
      visited_.push_back(best);
    }
  }
  for (const Spot spot : visited_) open_[spot] = true;
}

// Settles whether `wanted` moves can be made, unless the effort runs out.
void Filler::improve(Knowledge& known, int wanted) {
  if (known.sure >= wanted || known.most < wanted || effort_ <= 0) return;
  bool ruled_out = true;
  for (const Step step : steps()) {
    const Spot from = amazons_[step.amazon];
    open_[from] = true;
    open_[step.to] = open_[step.arrow] = false;
    amazons_[step.amazon] = step.to;
    Knowledge after = look_up();
    improve(after, wanted - 1);
    amazons_[step.amazon] = from;
    open_[step.to] = open_[step.arrow] = true;
    open_[from] = false;

    if (after.sure + 1 > known.sure) {
      known.sure = static_cast<std::int16_t>(after.sure + 1);
      known.first = {square_of(from), square_of(step.to), square_of(step.arrow)};
    }
    if (known.sure >= wanted || effort_ <= 0) {
      ruled_out = false;
      break;
    }
  }
  if (ruled_out) known.most = static_cast<std::int16_t>(wanted - 1);
  table_[known.key % kTableSize] = known;
}

// The best first: shoot into a corner or a dead end, and stay where there is room.
std::vector<Filler::Step> Filler::steps() {
  std::vector<Step> steps;
  for (std::size_t amazon = 0; amazon < amazons_.size() && effort_ > std::ssize(steps); ++amazon) {
    const Spot from = amazons_[amazon];
    open_[from] = true;
    for (const int direction : kDirections) {
      for (Spot to = from + direction; open_[to]; to += direction) {
        const int room = open_neighbours(to);
        for (const int flight : kDirections) {
          for (Spot arrow = to + flight; open_[arrow]; arrow += flight) {
            if (door_[from] && arrow != from) continue;
            steps.push_back({static_cast<std::uint16_t>(amazon), static_cast<std::uint16_t>(to),
                             static_cast<std::uint16_t>(arrow),
                             static_cast<std::int16_t>(8 * open_neighbours(arrow) - room)});
          }
        }
      }
    }
    open_[from] = false;
  }
  effort_ -= std::ssize(steps);
  std::ranges::stable_sort(steps, {}, &Step::cost);
  return steps;
}

int Filler::open_neighbours(Spot spot) const {
  int count = 0;
  for (const int direction : kDirections) count += open_[spot + direction] ? 1 : 0;
  return count;
}

}  // namespace otrera
