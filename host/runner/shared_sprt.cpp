#include "runner/shared_sprt.hpp"

#include "runner/now_playing.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kBetweenReadings{300};
constexpr Milliseconds kTimeForShardToBegin{10'000};

}  // namespace

void SharedSprt::catch_up() {
  if (Clock::now() < read_at_ + kBetweenReadings) return;
  const std::size_t before = run_.sprt().games;
  journals_.catch_up(UINT64_MAX);
  run_.catch_up_with(journals_.run());
  read_at_ = Clock::now();
  if (run_.sprt().games > before) moved_at_ = read_at_;
}

bool SharedSprt::is_held_up() const {
  const SprtState& sprt = run_.sprt();
  return !sprt.has_ended() && sprt.games + 2 <= run_.schedule().size() &&
         run_.plan().shard_of(sprt.games) != shard_;
}

bool SharedSprt::is_deserted() const {
  return read_at_ > moved_at_ + kTimeForShardToBegin &&
         !is_being_played(run_.folder(), run_.plan().shard_of(run_.sprt().games));
}

}  // namespace amazons::host
