#include "training/training_folder.hpp"

#include <fstream>
#include <sstream>

#include "write_whole.hpp"

namespace otrera {

namespace {

namespace fs = std::filesystem;

std::string read_bytes(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return (std::ostringstream() << file.rdbuf()).str();
}

void write_bytes(const fs::path& path, std::string_view bytes) {
  write_whole(path, [&](std::ostream& file) { file << bytes; });
}

}  // namespace

TrainingFolder::TrainingFolder(fs::path folder, BoardKind kind) : folder_(std::move(folder)) {
  const std::string boards = name_of(kind);
  fs::create_directories(folder_);
  const fs::path file = folder_ / "boards.txt";
  if (!fs::exists(file)) write_bytes(file, boards + '\n');
  if (read_bytes(file) != boards + '\n') {
    throw std::runtime_error(folder_.string() + " holds a training that is not for " + boards +
                             " boards. Name another folder.");
  }
}

fs::path TrainingFolder::games_file(std::size_t round) const {
  return folder_ / ("games-" + std::to_string(round + 1) + ".bin");
}

std::size_t TrainingFolder::rounds_done() const {
  return fs::exists(folder_ / "rounds.txt") ? std::stoul(read_bytes(folder_ / "rounds.txt")) : 0;
}

std::optional<std::vector<GameRecord>> TrainingFolder::games_of(std::size_t round) const try {
  if (!fs::exists(games_file(round))) return std::nullopt;
  return games_from_bytes(read_bytes(games_file(round)));
} catch (const std::exception& error) {
  throw std::runtime_error(games_file(round).string() + ": " + error.what() +
                           ". Delete the file, and the training goes on without it.");
}

void TrainingFolder::save_games(std::size_t round, std::span<const GameRecord> games) const {
  write_bytes(games_file(round), to_bytes(games));
}

void TrainingFolder::end_round(std::size_t round, const Weights& weights) const {
  write_bytes(weights_file(), to_bytes(weights));
  write_bytes(folder_ / "rounds.txt", std::to_string(round + 1) + '\n');
}

}  // namespace otrera
