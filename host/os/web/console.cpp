// The streams are functions of the script that has loaded this program: see ui/site/workers/.
#include "os/console.hpp"

#include <emscripten/val.h>

namespace amazons::host {

using emscripten::val;

void write_output(std::string_view text) { val::module_property("write")(std::string(text)); }

bool output_closed() { return false; }

InputLines::InputLines() = default;

// A worker cannot wait for more, so its input ends where it would have to.
bool InputLines::read_more(std::optional<Milliseconds> timeout) {
  const auto text = val::module_property("read")().as<std::string>();
  lines_.append(text);
  return timeout || !text.empty();
}

}  // namespace amazons::host
