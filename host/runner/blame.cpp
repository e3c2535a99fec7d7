#include "runner/blame.hpp"

#include <fmt/format.h>

#include <atomic>

#include "players/build/folder_copy.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kRoomToPlay = 256 * kKiB;
constexpr std::uintmax_t kRoomBeyondDoubt = 128 * kMiB;

std::atomic<Instant> last_nearly_full{Instant::min()};

// Really writing also meets a quota, and a disk that has run out of inodes.
void require_temporary_room(const Suspect& suspect) try {
  const ScratchFolder probe;
  if (suspect.plays_in_copy) copy_folder(suspect.folder, probe.path() / "bot");
  write_file(probe.path() / "room", std::string(kRoomToPlay, 'x'));
} catch (const std::system_error& error) {
  if (!is_machine_fault(error.code())) return;
  throw std::system_error(
      error.code(),
      fmt::format("cannot write to the temporary folder, {} ($TMPDIR chooses another)",
                  fs::temp_directory_path().string()));
}

}  // namespace

void look_at_temporary_disk() {
  std::error_code unknown;
  const std::uintmax_t room = fs::space(fs::temp_directory_path(unknown), unknown).available;
  // A disk that is merely small must not put every forfeit in doubt.
  static const std::uintmax_t kLittleRoom = std::min(room / 4, kRoomBeyondDoubt);
  if (room < kLittleRoom) last_nearly_full = Clock::now();
}

Suspect Suspect::of(const PreparedPlayer& prepared) {
  const PlayerKind& kind = *prepared.spec.kind;
  return {prepared.program.folder, kind.plays_in_copies && !prepared.in_place, kind.is_foreign,
          prepared.spec.sandbox.has_value()};
}

bool has_temporary_room(const Suspect& suspect) try {
  require_temporary_room(suspect);
  return true;
} catch (const std::system_error&) {
  return false;
}

void rule_out_machine(const Suspect& suspect, std::string_view account, bool alone) {
  look_at_temporary_disk();
  if (!alone && last_nearly_full.load() >= suspect.since) throw InDoubt{};
  with_doubt(alone, [&] { require_temporary_room(suspect); });

  // A bot can print anything, and one that is not trusted must not get a second chance by it.
  if (suspect.is_sandboxed) return;

  const auto says = [&](std::string_view words) {
    return account.find(words) != std::string_view::npos;
  };
  const bool met_full_disk = says("No space left on device") || says("Disk quota exceeded");
  const bool adapter_failed = suspect.is_behind_adapter && says(kMachineFailed);
  if (!alone && (met_full_disk || adapter_failed)) throw InDoubt{};
  if (adapter_failed) throw std::runtime_error("amazons-adapter " + std::string(account));
  std::error_code unknown;
  if (met_full_disk && fs::space(suspect.folder, unknown).available < kRoomToPlay) {
    throw std::system_error(std::make_error_code(std::errc::no_space_on_device),
                            "cannot write in " + shown(suspect.folder));
  }
}

}  // namespace amazons::host
