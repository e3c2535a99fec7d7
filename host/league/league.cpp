#include "league/league.hpp"

#include "command_line/command_line.hpp"
#include "core/ratings/ladder.hpp"
#include "os/folders.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kMostFaultsKept = 50;
constexpr int kSecondsAfterFault = 5;

}  // namespace

League::League(fs::path folder, LeagueTerms terms)
    : folder_(std::move(folder)), terms_(std::move(terms)), paths_(folder_) {
  remove_abandoned(folder_);
  Database database = connect();
  database.transaction([&] {
    for (const Rung& rung : ladder()) {
      database.rows(
          "INSERT INTO bots (identity) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM bots WHERE member "
          "ISNULL AND identity = ?1)",
          rung.name);
    }
    // What the machine lacked may have been installed.
    database.rows("UPDATE versions SET retry = 0 WHERE state = 'waiting'");
  });
  refit(database);
}

std::shared_ptr<const LadderFit> League::fit() const {
  const std::scoped_lock lock(mutex_);
  return fit_;
}

std::shared_ptr<const LadderFit> League::refit(Database& database) {
  const auto fit = std::make_shared<const LadderFit>(fit_ladder(database, terms_));
  const std::scoped_lock lock(mutex_);
  return fit_ = fit;
}

void League::note_news() {
  const std::scoped_lock lock(mutex_);
  ++news_;
  woken_.notify_all();
}

std::uint64_t League::news() const {
  const std::scoped_lock lock(mutex_);
  return news_;
}

void League::await_news(std::uint64_t seen, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  woken_.wait_for(lock, stop, std::chrono::seconds(1), [&] { return news_ != seen; });
}

void League::note_fault(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  if (std::erase_if(faults_, [&](const Fault& fault) { return fault.text == text; }) == 0)
    print_warning(text);
  faults_.push_front({unix_time(), text});
  if (faults_.size() > kMostFaultsKept) faults_.pop_back();
}

std::deque<League::Fault> League::faults() const {
  const std::scoped_lock lock(mutex_);
  return faults_;
}

void League::keep_working(const std::stop_token& stop, const std::function<bool()>& work) try {
  while (!stop.stop_requested() && !interrupted()) {
    const std::uint64_t seen = news();
    try {
      if (!work()) await_news(seen, stop);
    } catch (const std::exception& error) {
      note_fault(error.what());
      for (int second = 0; second < kSecondsAfterFault && !interrupted(); ++second)
        await_news(news(), stop);
    }
  }
} catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the next start goes on from here.
}

void League::set_activity(std::string text) {
  const std::scoped_lock lock(mutex_);
  activity_ = std::move(text);
}

std::string League::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

}  // namespace amazons::host
