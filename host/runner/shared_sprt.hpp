// One shard's view of an SPRT that several play. The verdict follows from the games in the order of
// their ids, so it is the one that a single host would reach.
#pragma once

#include "os/clock.hpp"
#include "runner/journal/journal_follower.hpp"

namespace amazons::host {

class SharedSprt {
 public:
  SharedSprt(Run& run, std::size_t shard) : run_(run), shard_(shard), journals_(run.folder()) {}

  // Gives the run the other shards' games. Call it often.
  void catch_up();

  // The next game that the test needs is another shard's.
  bool is_held_up() const;

  // More games of this shard would probably never count.
  bool is_far_ahead() const { return is_held_up() && run_.has_enough_for_sprt(); }

  // The shard that holds it up has ended, or has not begun.
  bool is_deserted() const;

 private:
  Run& run_;
  std::size_t shard_;
  JournalFollower journals_;
  Instant read_at_;
  Instant moved_at_ = Clock::now();
};

}  // namespace amazons::host
