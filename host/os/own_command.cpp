#include "os/own_command.hpp"

#include "core/base/words.hpp"
#include "os/files.hpp"
#include "os/system.hpp"

namespace amazons::host {

std::string own_command() {
  const fs::path program = own_executable();
  const auto on_path = find_on_path(program.stem().string());
  if (on_path && fs::equivalent(*on_path, program)) return program.stem().string();
  const fs::path path = shown(program);
  return quote((path.has_parent_path() ? path : "." / path).string());
}

}  // namespace amazons::host
