#include "training/checkpoint.hpp"

#include <cstring>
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

fs::path Checkpoint::samples_file(std::size_t round) const {
  return folder_ / ("samples-" + std::to_string(round) + ".bin");
}

std::size_t Checkpoint::rounds_done() const {
  return fs::exists(folder_ / "rounds.txt") ? std::stoul(read_bytes(folder_ / "rounds.txt")) : 0;
}

std::vector<ValueSample> Checkpoint::samples_of(std::size_t round) const {
  if (!fs::exists(samples_file(round))) return {};
  const std::string bytes = read_bytes(samples_file(round));
  std::vector<ValueSample> samples(bytes.size() / sizeof(ValueSample));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(ValueSample));
  return samples;
}

void Checkpoint::save(std::size_t round, const Weights& weights,
                      std::span<const ValueSample> samples) const {
  write_bytes(samples_file(round),
              {reinterpret_cast<const char*>(samples.data()), samples.size_bytes()});
  write_bytes(weights_file(), to_bytes(weights));
  write_bytes(folder_ / "rounds.txt", std::to_string(round + 1) + '\n');
}

void Checkpoint::forget(std::size_t round) const { fs::remove(samples_file(round)); }

}  // namespace otrera
