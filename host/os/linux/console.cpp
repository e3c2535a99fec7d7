#include "os/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <array>
#include <cstdio>

#include "os/linux/descriptor.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

int input = STDIN_FILENO;
int output = STDOUT_FILENO;

int duplicate(int descriptor) { return ::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

}  // namespace

void reserve_output() {
  // If one of the three were closed, a later file would get its number and its traffic.
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(standard, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  output = duplicate(STDOUT_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // A plugin's last printf must survive its crash.
}

void write_output(std::string_view text) {
  if (write_all(output, text)) return;
  if (errno == EPIPE) throw OutputClosed{};
  throw_system_error("cannot write to standard output");
}

bool output_closed() {
  pollfd state{output, 0, 0};
  return ::poll(&state, 1, 0) > 0;
}

void write_error(std::string_view text) { write_all(STDERR_FILENO, text); }

bool is_terminal(Stream stream) {
  return ::isatty(stream == Stream::output ? output : STDERR_FILENO) == 1 &&
         environment_variable("TERM") != "dumb";
}

TerminalSize terminal_size() {
  winsize size{};
  if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) < 0 || size.ws_col == 0) return {};
  return {size.ws_col, size.ws_row};
}

InputLines::InputLines() {
  input = duplicate(STDIN_FILENO);
  const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  ::dup2(nothing.get(), STDIN_FILENO);
}

bool InputLines::read_more(std::optional<Milliseconds> timeout) {
  pollfd state{input, POLLIN, 0};
  if (timeout && ::poll(&state, 1, static_cast<int>(timeout->count())) <= 0) return true;
  std::array<char, 16 * kKiB> block;
  const ssize_t count = ::read(input, block.data(), block.size());
  if (count > 0) {
    lines_.append({block.data(), static_cast<std::size_t>(count)});
  } else if (count < 0 && errno == EAGAIN) {
    ::poll(&state, 1, -1);
  } else {
    return count < 0 && errno == EINTR;
  }
  return true;
}

}  // namespace amazons::host
