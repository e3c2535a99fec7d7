#include "legacy/legacy_player.hpp"

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/records/formats/legacy.hpp"
#include "legacy/exchange.hpp"
#include "os/clock.hpp"
#include "os/console.hpp"

namespace amazons::adapters {

using namespace host;

LegacyPlayer::LegacyPlayer(PreparedPlayer prepared, const fs::path& scratch)
    : prepared_(std::move(prepared)),
      scratch_(scratch.empty() ? ScratchFolder::unused_path() : scratch),
      identity_{.name = prepared_.spec.name, .boards = {std::string(prepared_.spec.kind->board)}} {}

// Copies are numbered, since a virus scanner may keep the last one from being removed.
std::int64_t LegacyPlayer::latest_copy() const {
  std::int64_t latest = 0;
  for (const fs::path& copy : entries_of(scratch_.path())) {
    latest = std::max(latest, parse_integer(copy.filename().string()).value_or(0));
  }
  return latest;
}

fs::path LegacyPlayer::folder_in_copy(std::int64_t number) const {
  return scratch_.path() / std::to_string(number) / prepared_.program.folder.filename();
}

void LegacyPlayer::new_game() {
  if (!places_.empty() && !asked_) return;
  asked_ = false;
  if (prepared_.in_place) {
    play_in(prepared_.program.folder);
    return;
  }
  const std::int64_t latest = latest_copy();
  remove_folder(scratch_.path() / std::to_string(latest));
  copy_folder(prepared_.program.folder, folder_in_copy(latest + 1));
  play_in(folder_in_copy(latest + 1));
}

// An adapter that was ended in the middle of a game has left the bot's state files in its copy.
void LegacyPlayer::take_up_game() {
  if (const fs::path folder = folder_in_copy(latest_copy()); is_folder(folder)) {
    play_in(folder);
  } else {
    new_game();
  }
}

void LegacyPlayer::play_in(const fs::path& folder) {
  const Program& program = prepared_.program;
  places_ = {folder};
  if (program.files.empty()) return;
  // A script outside the folder is shared between games, so nothing may be written beside it.
  const fs::path beside_script = program.files.front().parent_path();
  if (beside_script != program.folder && is_inside(beside_script, program.folder)) {
    places_.push_back(folder / beside_script.lexically_relative(program.folder));
  }
}

BestMove LegacyPlayer::choose(const MoveRequest& request, SearchMonitor& monitor) {
  if (request.game.start() != standard_start()) {
    throw Forfeit(Reason::protocol, "an amazons.in bot plays only from the standard 10x10 start.");
  }
  if (places_.empty()) take_up_game();
  asked_ = true;
  remove_exchange_files();
  for (const fs::path& place : places_) {
    write_file(place / kInputFile, to_legacy_input(request.game));
  }
  // Tidied up at once: by the time this player ends, another game may have an in-place folder.
  try {
    const Move move = read_answer(run_bot(monitor));
    remove_exchange_files();
    return {move};
  } catch (...) {
    remove_exchange_files();
    throw;
  }
}

void LegacyPlayer::remove_exchange_files() const {
  for (const fs::path& place : places_) {
    for (const fs::path& entry : entries_of(place)) {
      const std::string name = lower(entry.filename().string());
      std::error_code ignored;
      if (name == kOutputFile || name == kInputFile) fs::remove(entry, ignored);
    }
  }
}

ExitStatus LegacyPlayer::run_bot(SearchMonitor& monitor) const {
  try {
    // It has no way to hurry, but the monitor ends the wait if the answer is no longer wanted.
    return run_to_end({prepared_.program.words, places_.front()}, Clock::now() + kForever,
                      write_error, [&] { monitor.should_stop(); })
        .value_or(ExitStatus{});
  } catch (const StartError& error) {
    throw Forfeit(Reason::crash, error.what());
  }
}

Move LegacyPlayer::read_answer(const ExitStatus& status) const {
  const Reason reason = status.ok() ? Reason::protocol : Reason::crash;
  for (const fs::path& place : places_) {
    const auto file = find_file(place, kOutputFile);
    if (!file) continue;
    const std::string bytes = read_start_of_file(*file, kMiB);
    if (const auto move = parse_answer(bytes)) return *move;
    rule_out_shutdown(status);
    const std::string text = excerpt(trim(ascii_only(bytes)));
    throw Forfeit(reason, fmt::format("{}, and its amazons.out {}. Write a move like d1-d7/g7.",
                                      status.describe(),
                                      text.empty() ? "is empty" : "holds no move: '" + text + "'"));
  }
  rule_out_shutdown(status);
  throw Forfeit(reason, fmt::format("{} and wrote no amazons.out, in its working folder or beside "
                                    "its script.",
                                    status.describe()));
}

}  // namespace amazons::adapters
