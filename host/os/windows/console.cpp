#include "os/console.hpp"

#include <io.h>

#include <array>
#include <cstdio>
#include <thread>

#include "os/windows/descriptor.hpp"
#include "os/windows/wide_text.hpp"

namespace amazons::host {

namespace {

HANDLE output = ::GetStdHandle(STD_OUTPUT_HANDLE);

HANDLE duplicate(DWORD standard) {
  HANDLE copy = nullptr;
  ::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(standard), ::GetCurrentProcess(), &copy,
                    0, FALSE, DUPLICATE_SAME_ACCESS);
  return copy;
}

// A console would read bytes by its code page.
bool write_text(HANDLE handle, std::string_view text) {
  if (DWORD mode = 0; !::GetConsoleMode(handle, &mode)) return write_all(handle, text);
  const std::wstring wide = widen(text);
  DWORD count = 0;
  return ::WriteConsoleW(handle, wide.data(), wide.size(), &count, nullptr);
}

// A read of stdin cannot be given a time limit, so a thread does it, a block at a time.
struct Mailbox {
  Descriptor empty{::CreateEventW(nullptr, FALSE, TRUE, nullptr)};
  Descriptor full{::CreateEventW(nullptr, FALSE, FALSE, nullptr)};
  std::array<char, 16 * kKiB> block{};
  DWORD size = 0;
  bool ended = false;

  void fill_from(HANDLE input) {
    const bool is_pipe = ::GetFileType(input) == FILE_TYPE_PIPE;  // It may give an empty block.
    while (!ended) {
      ::WaitForSingleObject(empty.get(), INFINITE);
      ended =
          !::ReadFile(input, block.data(), block.size(), &size, nullptr) || (size == 0 && !is_pipe);
      ::SetEvent(full.get());
    }
  }
};

Mailbox* mailbox = nullptr;  // Never freed: its thread may be reading when the program ends.

}  // namespace

void reserve_output() {
  output = duplicate(STD_OUTPUT_HANDLE);
  ::_dup2(2, 1);
  // For a plugin that brings another C runtime.
  ::SetStdHandle(STD_OUTPUT_HANDLE, duplicate(STD_ERROR_HANDLE));
  // A plugin's last printf must survive its crash.
  for (FILE* const stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IONBF, 0);
}

void write_output(std::string_view text) {
  if (write_text(output, text)) return;
  const DWORD error = ::GetLastError();
  if (error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE) throw OutputClosed{};
  throw_system_error("cannot write to standard output", error);
}

bool output_closed() { return false; }

void write_error(std::string_view text) { write_text(::GetStdHandle(STD_ERROR_HANDLE), text); }

bool is_terminal(Stream stream) {
  HANDLE handle = stream == Stream::output ? output : ::GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return ::GetConsoleMode(handle, &mode) &&
         ::SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

TerminalSize terminal_size() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!::GetConsoleScreenBufferInfo(::GetStdHandle(STD_ERROR_HANDLE), &screen)) return {};
  const SMALL_RECT window = screen.srWindow;
  return {window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

InputLines::InputLines() {
  HANDLE input = duplicate(STD_INPUT_HANDLE);
  if (std::freopen("NUL", "r", stdin) != nullptr) {
    ::SetStdHandle(STD_INPUT_HANDLE, reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stdin))));
  }
  mailbox = new Mailbox;
  std::thread(&Mailbox::fill_from, mailbox, input).detach();
}

bool InputLines::read_more(std::optional<Milliseconds> timeout) {
  constexpr Milliseconds kInterruptPoll{50};
  const auto time = static_cast<DWORD>(timeout.value_or(kInterruptPoll).count());
  if (::WaitForSingleObject(mailbox->full.get(), time) != WAIT_OBJECT_0) return true;
  if (mailbox->ended) return false;
  lines_.append({mailbox->block.data(), mailbox->size});
  ::SetEvent(mailbox->empty.get());
  return true;
}

}  // namespace amazons::host
