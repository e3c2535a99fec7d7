#include "players/library_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "process/launch.hpp"

namespace amazons::host {

namespace {

// The fields of an ELF file's header, at the offsets given in elf(5).
class Header {
 public:
  explicit Header(const fs::path& file) : bytes_(read_start_of_file(file, 16 * kKiB)) {}

  bool starts_with(std::string_view magic) const { return bytes_.starts_with(magic); }
  bool is_whole() const { return bytes_.size() >= 64; }
  bool is_shared_object() const { return number(16, 2) == 3; }

  std::string cpu() const {
    switch (const std::uint64_t machine = number(18, 2)) {
      case 3:
        return "32-bit x86";
      case 40:
        return "32-bit ARM";
      case 62:
        return is_64_bit() ? "x86-64" : "x32";
      case 183:
        return "ARM64";
      case 243:
        return "RISC-V";
      default:
        return fmt::format("CPU type {}", machine);
    }
  }

  // Where the last of the parts that it lists ends.
  std::uint64_t promised_size() const {
    if (!is_64_bit()) return number(32, 4) + number(46, 2) * number(48, 2);
    std::uint64_t size = number(40, 8) + number(58, 2) * number(60, 2);
    for (std::uint64_t i = 0; i < number(56, 2); ++i) {
      const std::uint64_t segment = number(32, 8) + i * number(54, 2);
      size = std::max(size, number(segment + 8, 8) + number(segment + 32, 8));
    }
    return size;
  }

 private:
  bool is_64_bit() const { return bytes_[4] == 2; }

  std::uint64_t number(std::uint64_t offset, std::size_t size) const {
    if (offset > bytes_.size() - size) return 0;
    std::string field = bytes_.substr(offset, size);
    if (const bool little_endian = bytes_[5] == 1; little_endian) std::ranges::reverse(field);
    std::uint64_t value = 0;
    for (const char byte : field) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  std::string bytes_;
};

}  // namespace

std::optional<std::string> why_not_loadable(const fs::path& library) {
  const Header header(library);
  const std::uintmax_t size = fs::file_size(library);
  if (size == 0) return "is empty. Build it again.";
  if (header.starts_with("MZ")) {
    return "is a Windows library, and this host runs on Linux. Rebuild it on this machine.";
  }
  if (header.starts_with("\xcf\xfa\xed\xfe") || header.starts_with("\xca\xfe\xba\xbe")) {
    return "is a macOS library, and this host runs on Linux. Rebuild it on this machine.";
  }
  constexpr const char* kNoLibrary = "is not a shared library. Build it with cc -shared -fPIC.";
  if (!header.starts_with("\177ELF")) return kNoLibrary;
  if (!header.is_whole()) return "is truncated. Copy or build it again.";
  if (const std::string own = Header(own_executable()).cpu(); header.cpu() != own) {
    return fmt::format("is built for {}, and this host is {}. Rebuild it on this machine.",
                       header.cpu(), own);
  }
  if (!header.is_shared_object()) return kNoLibrary;
  if (header.promised_size() > size) {
    return fmt::format("is truncated: it has {} of its {} bytes. Copy or build it again.", size,
                       header.promised_size());
  }
  return std::nullopt;
}

}  // namespace amazons::host
