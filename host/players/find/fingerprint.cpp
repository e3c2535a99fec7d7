#include "players/find/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kBytesRead = 16 * kMiB;
constexpr int kDeepestSource = 6;

bool is_source(const fs::path& file) {
  constexpr std::array kExtensions{".c",    ".cc",  ".cpp", ".cxx", ".h",  ".hpp", ".py",
                                   ".java", ".kt",  ".js",  ".mjs", ".ts", ".rs",  ".go",
                                   ".cs",   ".pas", ".sh",  ".pl",  ".rb", ".lua"};
  return std::ranges::count(kExtensions, lower(file.extension().string())) > 0;
}

void find_sources(const fs::path& folder, int depth, std::vector<fs::path>& sources) {
  for (const fs::path& path : entries_of(folder)) {
    std::error_code ignored;
    if (path.filename().string().starts_with('.') || fs::is_symlink(path, ignored)) continue;
    if (is_source(path)) sources.push_back(path);
    if (depth > 0 && is_folder(path)) find_sources(path, depth - 1, sources);
  }
}

void add_file(Digest& digest, const fs::path& file) {
  try {
    if (!is_file(file)) return;
    digest.add(read_start_of_file(file, kBytesRead));
    digest.add(std::to_string(fs::file_size(file)));
  } catch (const InputError&) {
    digest.add("unreadable");
  }
}

}  // namespace

void Digest::add(std::string_view bytes) {
  constexpr std::uint64_t kPrime = 0x100000001b3;
  for (const char byte : bytes) value_ = (value_ ^ static_cast<unsigned char>(byte)) * kPrime;
  value_ *= kPrime;  // Marks the end of this piece.
}

std::string Digest::text() const { return fmt::format("{:016x}", value_); }

std::string fingerprint_of(const PlayerSpec& spec) {
  std::vector<fs::path> files;
  if (spec.own_folder) find_sources(*spec.own_folder, kDeepestSource, files);
  // A compiler's output may differ from build to build, so sources stand in for it.
  if (spec.build.empty() || files.empty()) {
    for (const std::string& word : spec.command) {
      files.push_back(spec.dir && is_file(*spec.dir / word) ? *spec.dir / word : spec.base / word);
    }
  }
  files.insert(files.end(), spec.described_by.begin(), spec.described_by.end());
  Digest digest;
  for (const fs::path& file : files) add_file(digest, file);
  return digest.text();
}

}  // namespace amazons::host
