#include "server/tables/shared_table.hpp"

#include "server/tables/table_json.hpp"

namespace amazons::host {
namespace {

constexpr Milliseconds kBetweenEvents{15};  // A screen shows no more of two bots' moves than this.
constexpr Milliseconds kBetweenTriesToSave{1000};

}  // namespace

SharedTable::SharedTable(const House& house, std::string id, FolderLock lock, StoredGame game)
    : live_(house, std::move(id), std::move(lock), std::move(game), [this] { note_news(); }) {
  alarm_.start([this] { return keep_going(); });
}

SharedTable::~SharedTable() {
  alarm_.stop();
  close();
}

std::string SharedTable::change(const Caller& caller,
                                const std::function<void(LiveTable&, Role)>& apply) {
  const std::scoped_lock lock(mutex_);
  catch_up();
  const Role role = role_among(live_.links(), caller);
  apply(live_, role);
  due_ = live_.advance();
  publish();
  alarm_.ring();
  if (live_.unsaved().empty()) return state_json(live_, role);
  throw Refusal(507, fmt::format("The game cannot be written: {}. It goes on, but is lost if the "
                                 "server stops before that is mended.",
                                 live_.unsaved()));
}

AnalysisService& SharedTable::analysis() {
  const std::scoped_lock lock(mutex_);
  if (!analysis_) analysis_ = std::make_unique<AnalysisService>(live_.house().menu);
  return *analysis_;
}

bool SharedTable::is_idle() {
  const std::scoped_lock lock(mutex_);
  return live_.listeners() == 0 && !live_.table().is_active() && live_.unsaved().empty();
}

void SharedTable::close() {
  const std::scoped_lock lock(mutex_);
  live_.close();
}

void SharedTable::note_news() {
  has_news_ = true;
  alarm_.ring();
}

bool SharedTable::advance_if_due() {
  if (!has_news_.exchange(false) && Clock::now() < due_) return false;
  due_ = live_.advance();
  is_published_ = false;
  return true;
}

// A request must see neither a flag that has yet to fall, nor a move that has yet to be written.
void SharedTable::catch_up() {
  if (live_.is_closed()) throw Conflict("That game has just been closed. Reload the page.");
  if (advance_if_due()) alarm_.ring();
  live_.table().set_time(table_time());
  if (!is_published_) publish();
}

void SharedTable::publish() {
  live_.publish();
  is_published_ = live_.unsaved().empty();
  published_at_ = Clock::now();
}

Instant SharedTable::keep_going() {
  const std::scoped_lock lock(mutex_);
  if (live_.is_closed()) return Clock::now() + kForever;
  const auto next_event = [&] {
    return published_at_ + (live_.unsaved().empty() ? kBetweenEvents : kBetweenTriesToSave);
  };
  advance_if_due();
  if (!is_published_ && Clock::now() >= next_event()) publish();
  return is_published_ ? due_ : std::min(due_, next_event());
}

}  // namespace amazons::host
