#include "players/build/disk_room.hpp"

#include "os/machine_fault.hpp"
#include "players/build/folder_copy.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kRoomToPlay = 256 * kKiB;

}  // namespace

void require_temporary_room(const fs::path& copied_folder) try {
  const ScratchFolder probe;
  if (!copied_folder.empty()) copy_folder(copied_folder, probe.path() / "bot");
  write_file(probe.path() / "room", std::string(kRoomToPlay, 'x'));
} catch (const std::system_error& error) {
  if (!is_machine_fault(error.code())) return;
  throw std::system_error(
      error.code(),
      fmt::format("cannot write to the temporary folder, {} ($TMPDIR chooses another)",
                  fs::temp_directory_path().string()));
}

fs::path copied_folder_of(const PreparedPlayer& prepared) {
  return prepared.spec.kind->plays_in_copies && !prepared.in_place ? prepared.program.folder
                                                                   : fs::path();
}

bool blames_full_disk(std::string_view account) {
  return account.find("No space left on device") != std::string_view::npos ||
         account.find("Disk quota exceeded") != std::string_view::npos;
}

void rule_out_full_folder(const fs::path& folder, std::string_view account) {
  std::error_code unknown;
  if (!blames_full_disk(account) || fs::space(folder, unknown).available > kRoomToPlay) return;
  throw std::system_error(std::make_error_code(std::errc::no_space_on_device),
                          "cannot write in " + shown(folder));
}

}  // namespace amazons::host
