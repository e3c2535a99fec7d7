// This program's own stdin, stdout and stderr.
#pragma once

#include <optional>
#include <string_view>

#include "core/base/time.hpp"
#include "os/line_buffer.hpp"

namespace amazons::host {

// Keeps stdout for write_output alone: whatever a loaded plugin prints goes to stderr.
void reserve_output();

// Whoever read stdout has gone, as in `amazons-host list | head -1`. It needs no message.
struct OutputClosed {};

// Not buffered. Throws OutputClosed or std::system_error.
void write_output(std::string_view text);
bool output_closed();  // Windows cannot tell without writing, and says no.

void write_error(std::string_view text);

enum class Stream : bool { output, error };

// A terminal that understands cursor movement.
bool is_terminal(Stream stream);
bool wants_colour(Stream stream);

struct TerminalSize {
  int columns = 80;
  int rows = 24;
};
TerminalSize terminal_size();

// Takes stdin over, so that a loaded plugin cannot read from it. Make only one.
class InputLines {
 public:
  InputLines();
  InputLines(const InputLines&) = delete;
  InputLines& operator=(const InputLines&) = delete;

  // Valid until the next call. Nothing at the end of input. Throws Interrupted.
  std::optional<std::string_view> next();
  // Also nothing if no line comes in time.
  std::optional<std::string_view> next_within(std::optional<Milliseconds> timeout);
  bool ended() const { return ended_; }

 private:
  // False at the end of input. An interrupt cuts it short.
  bool read_more(std::optional<Milliseconds> timeout);

  LineBuffer lines_;
  bool ended_ = false;
};

}  // namespace amazons::host
