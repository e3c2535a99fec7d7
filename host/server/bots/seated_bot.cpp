#include "server/bots/seated_bot.hpp"

#include "core/base/text.hpp"

namespace amazons::host {

void SearchReports::add(const Info& news) {
  rounds.add(news);
  if (news.multipv > 1) return;
  if (news.depth > 0) info.depth = news.depth;
  if (news.nodes > 0) info.nodes = news.nodes;
  if (news.score) info.score = news.score;
  if (!news.text.empty()) info.text = excerpt(news.text, 300);
  if (!news.pv.empty()) {
    info.pv = news.pv;
    info.pv.resize(std::min(info.pv.size(), kMostMovesOfLine));
  }
}

}  // namespace amazons::host
