#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/protocol/messages.hpp"

namespace amazons::host {

inline constexpr std::size_t kMostMovesOfLine = 12;

// A search reports its lines in rounds, best first. A round may have fewer than the last.
class MultiPvLines {
 public:
  void add(Info news) {
    if (news.pv.empty()) return;
    if (news.multipv <= 1) previous_ = std::exchange(latest_, {});
    news.pv.resize(std::min(news.pv.size(), kMostMovesOfLine));
    if (latest_.size() < kMostLines) latest_.push_back(std::move(news));
  }

  const std::vector<Info>& latest() const { return latest_; }
  // While the search goes on, a shorter round may be only half read.
  const std::vector<Info>& whole() const {
    return latest_.size() < previous_.size() ? previous_ : latest_;
  }

 private:
  static constexpr std::size_t kMostLines = 8;

  std::vector<Info> latest_;
  std::vector<Info> previous_;
};

}  // namespace amazons::host
