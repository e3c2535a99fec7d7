// A Windows bot that plays its first legal move. Its first argument says how it talks or fails.
#include <windows.h>

#include <amazons/fen.hpp>
#include <amazons/notation.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

using namespace amazons;

namespace {

std::string first_move_after(std::istream& words) {
  Position position = standard_start();
  for (std::string word, side; words >> word;) {
    if (word == "fen" && words >> word >> side) position = parse_fen(word + ' ' + side);
    if (const auto move = parse_move(word)) position.play(*move);
  }
  return to_string(position.legal_moves().front());
}

// It has left its parent's console and group, and has a child of its own.
void start_descendants(int generations) {
  std::wstring program(MAX_PATH, L'\0');
  GetModuleFileNameW(nullptr, program.data(), MAX_PATH);
  std::wstring line = generations > 1 ? L"descendant parent" : L"descendant idle";
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION process{};
  if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                      DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &startup,
                      &process)) {
    ExitProcess(9);
  }
}

void misbehave(const std::string& how) {
  if (how == "hang" || how == "parent") start_descendants(how == "hang" ? 2 : 1);
  if (how == "hang" || how == "parent" || how == "idle") Sleep(INFINITE);
  if (how == "crash") RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, nullptr);
  while (how == "flood") std::cerr << std::string(4000, 'x') << '\n';
}

}  // namespace

int wmain(int count, wchar_t** words) {
  const std::wstring_view first = count > 1 ? words[1] : L"file";
  const std::string how(first.begin(), first.end());
  if (how == "file") {
    std::ifstream question("amazons.in");
    if (count > 2) misbehave("hang");
    std::ofstream("amazons.out") << first_move_after(question) << '\n';
    return 0;
  }
  if (how == "parent" || how == "idle") misbehave(how);
  if (how == "echo") {
    std::ofstream file("arguments", std::ios::binary);
    for (int i = 2; i < count; ++i) {
      file.write(reinterpret_cast<const char*>(words[i]), 2 * (lstrlenW(words[i]) + 1LL));
    }
  }
  std::string position;
  for (std::string line; std::getline(std::cin, line);) {
    if (line == "uci") std::cout << "uciok" << std::endl;
    if (line == "isready") std::cout << "readyok" << std::endl;
    if (line.starts_with("position")) position = line;
    if (!line.starts_with("go")) continue;
    misbehave(how);
    std::istringstream game(position);
    std::cout << "bestmove " << first_move_after(game) << std::endl;
  }
  return 0;
}
