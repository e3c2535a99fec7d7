#include "bots/build/require_tool.hpp"

#include "bots/sources/languages.hpp"
#include "core/base/errors.hpp"
#include "os/process/sandbox.hpp"
#include "os/system.hpp"

namespace amazons::host {

void require_tool(const std::string& tool, const PlayerSpec& spec) {
  const auto found = find_on_path(tool);
  const Language* const language = language_of_tool(tool);
  if (!found)
    throw missing_tool("it needs " +
                       not_installed(tool, language == nullptr ? "" : language->package));
  if (spec.sandbox && !spec.sandbox->shows(*found)) {
    throw missing_tool(fmt::format(
        "it needs {}, which the sandbox hides. Add --sandbox-read with the folder that it is "
        "installed in.",
        fs::canonical(*found).string()));
  }
}

}  // namespace amazons::host
