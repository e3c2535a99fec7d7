#include "os/console.hpp"

#include "os/interrupt.hpp"
#include "os/system.hpp"

namespace amazons::host {

bool wants_colour(Stream stream) {
  return is_terminal(stream) && environment_variable("NO_COLOR").empty();
}

std::optional<std::string_view> InputLines::next() {
  while (true) {
    if (const auto line = next_within(std::nullopt); line || ended_) return line;
  }
}

std::optional<std::string_view> InputLines::next_within(std::optional<Milliseconds> timeout) {
  if (const auto line = lines_.take(); line || ended_) return line;
  throw_if_interrupted();
  ended_ = !read_more(timeout);
  if (ended_) lines_.finish();
  return lines_.take();
}

}  // namespace amazons::host
