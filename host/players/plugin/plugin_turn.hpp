#pragma once

#include <amazons/plugin.h>

#include <exception>
#include <vector>

#include "os/clock.hpp"
#include "players/player.hpp"

namespace amazons::host {

// The time to suggest for this move. Nothing if no time was given.
std::optional<Duration> time_budget(const SearchLimits& limits, const Position& position);

// One call of a plugin's choose_move: the request, and the host's side of its callbacks.
class PluginTurn {
 public:
  PluginTurn(const MoveRequest& request, SearchMonitor& monitor, std::uint64_t seed);
  PluginTurn(const PluginTurn&) = delete;
  PluginTurn& operator=(const PluginTurn&) = delete;

  const amazons_request& request() const { return request_; }

  // What the monitor threw could not cross the plugin's frames, and was kept for this.
  void rethrow_if_abandoned() const;

  BestMove read(const amazons_answer& answer) const;

 private:
  static PluginTurn& of(const amazons_request* request);
  const amazons_move* legal_moves(std::size_t* count);
  bool stop_requested(Instant now) noexcept;
  void report(const amazons_info& theirs) noexcept;

  const Position& position_;
  SearchMonitor& monitor_;
  Instant start_ = Clock::now();
  Instant budget_end_;
  Instant give_up_;
  Instant next_poll_;
  bool stopping_ = false;
  std::exception_ptr abandoned_;
  std::optional<Score> score_;
  std::vector<std::uint8_t> boards_;
  std::vector<amazons_move> history_;
  std::vector<amazons_move> legal_moves_;
  std::vector<amazons_move> search_moves_;
  amazons_move_list search_list_{};
  amazons_request request_{};
};

}  // namespace amazons::host
