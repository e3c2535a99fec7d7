#include "training/checkpoint.hpp"

#include <fstream>
#include <sstream>

namespace otrera {

namespace {

namespace fs = std::filesystem;

std::string read_bytes(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return (std::ostringstream() << file.rdbuf()).str();
}

// Through a temporary file, so that an interrupt never leaves half a file.
void write_bytes(const fs::path& path, std::string_view bytes) {
  const fs::path draft = path.string() + ".new";
  if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush))
    throw std::runtime_error("cannot write " + path.string());
  fs::rename(draft, path);
}

}  // namespace

Checkpoint::Checkpoint(fs::path folder, BoardKind kind) : folder_(std::move(folder)) {
  const std::string boards = name_of(kind);
  fs::create_directories(folder_);
  const fs::path file = folder_ / "boards.txt";
  if (!fs::exists(file)) write_bytes(file, boards + '\n');
  if (read_bytes(file) != boards + '\n') {
    throw std::runtime_error(folder_.string() + " holds a training that is not for " + boards +
                             " boards. Name another folder.");
  }
}

fs::path Checkpoint::games_file(std::size_t round) const {
  return folder_ / ("games-" + std::to_string(round + 1) + ".bin");
}

std::size_t Checkpoint::rounds_done() const {
  return fs::exists(folder_ / "rounds.txt") ? std::stoul(read_bytes(folder_ / "rounds.txt")) : 0;
}

std::optional<std::vector<GameRecord>> Checkpoint::games_of(std::size_t round) const try {
  if (!fs::exists(games_file(round))) return std::nullopt;
  return games_from_bytes(read_bytes(games_file(round)));
} catch (const std::exception& error) {
  throw std::runtime_error(games_file(round).string() + ": " + error.what() +
                           ". Delete the file, and the training goes on without it.");
}

void Checkpoint::save_games(std::size_t round, std::span<const GameRecord> games) const {
  write_bytes(games_file(round), to_bytes(games));
}

void Checkpoint::end_round(std::size_t round, const Weights& weights) const {
  write_bytes(weights_file(), to_bytes(weights));
  write_bytes(folder_ / "rounds.txt", std::to_string(round + 1) + '\n');
}

}  // namespace otrera
