// What the threads of a running league share.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>

#include "league/standings.hpp"
#include "report/own_paths.hpp"

namespace amazons::host {

class League {
 public:
  struct Fault {
    std::int64_t time;
    std::string text;
  };

  League(fs::path folder, LeagueTerms terms);

  const fs::path& folder() const { return folder_; }
  const LeagueTerms& terms() const { return terms_; }
  Database connect() const { return Database(folder_); }
  // For what a member is shown of a bot's or a compiler's words.
  std::string without_paths(const std::string& text) const { return paths_.hidden_in(text); }

  std::shared_ptr<const LadderFit> fit() const;
  std::shared_ptr<const LadderFit> refit(Database& database);

  // There may be new work.
  void note_news();
  // It grows with each note_news.
  std::uint64_t news() const;
  // Returns after news since `seen`, or after a second, since the time brings work too.
  void await_news(std::uint64_t seen, const std::stop_token& stop);

  // They are kept in memory, since a full disk is among them. The latest comes first.
  void note_fault(const std::string& text);
  std::deque<Fault> faults() const;
  // Repeats `work` until Ctrl-C or `stop`. It returns false if there was nothing to do.
  void keep_working(const std::stop_token& stop, const std::function<bool()>& work);

  // What the ladder is doing, for the organiser.
  void set_activity(std::string text);
  std::string activity() const;

  // The cores that trials and reviews take from the games.
  std::atomic<std::size_t>& cores_taken() { return cores_taken_; }

 private:
  fs::path folder_;
  LeagueTerms terms_;
  OwnPaths paths_;
  mutable std::mutex mutex_;
  std::condition_variable_any woken_;
  std::uint64_t news_ = 0;
  std::shared_ptr<const LadderFit> fit_;
  std::deque<Fault> faults_;
  std::string activity_;
  std::atomic<std::size_t> cores_taken_ = 0;
};

}  // namespace amazons::host
