#include "bots/spec/library_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "core/base/platform.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

struct LibraryFacts {
  std::string_view system = {};  // Empty if it is no program at all.
  std::string cpu = {};          // Empty if the header is cut short.
  bool is_library = false;
  std::uint64_t promised_size = 0;  // Where the last of the parts that it lists ends.
};

struct HeaderBytes {
  std::string bytes;
  bool little_endian = true;

  std::uint64_t number(std::uint64_t offset, std::size_t size) const {
    if (bytes.size() < size || offset > bytes.size() - size) return 0;
    std::string field = bytes.substr(offset, size);
    if (little_endian) std::ranges::reverse(field);
    std::uint64_t value = 0;
    for (const char byte : field) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }
};

// The numbers of ELF and of PE do not meet.
std::string name_of_cpu(std::uint64_t machine) {
  if (machine == 3 || machine == 0x14c) return "32-bit x86";
  if (machine == 40 || machine == 0x1c4) return "32-bit ARM";
  if (machine == 62 || machine == 0x8664) return "x86-64";
  if (machine == 183 || machine == 0xaa64) return "ARM64";
  if (machine == 243) return "RISC-V";
  return fmt::format("CPU type {}", machine);
}

// At the offsets given in elf(5).
LibraryFacts read_elf(HeaderBytes header) {
  if (header.bytes.size() < 64) return {"Linux"};
  header.little_endian = header.bytes[5] == 1;
  LibraryFacts facts{"Linux", name_of_cpu(header.number(18, 2)), header.number(16, 2) == 3};
  if (const bool is_64_bit = header.bytes[4] == 2; !is_64_bit) {
    if (facts.cpu == "x86-64") facts.cpu = "x32";
    facts.promised_size = header.number(32, 4) + header.number(46, 2) * header.number(48, 2);
    return facts;
  }
  facts.promised_size = header.number(40, 8) + header.number(58, 2) * header.number(60, 2);
  for (std::uint64_t i = 0; i < header.number(56, 2); ++i) {
    const std::uint64_t segment = header.number(32, 8) + i * header.number(54, 2);
    facts.promised_size = std::max(facts.promised_size,
                                   header.number(segment + 8, 8) + header.number(segment + 32, 8));
  }
  return facts;
}

// At the offsets of IMAGE_FILE_HEADER and IMAGE_SECTION_HEADER, in winnt.h.
LibraryFacts read_pe(const HeaderBytes& header) {
  const std::uint64_t file = header.number(60, 4) + 4;
  const std::uint64_t sections = file + 20 + header.number(file + 16, 2);
  if (header.bytes.size() < std::max<std::uint64_t>(sections, 64)) return {"Windows"};
  LibraryFacts facts{"Windows", name_of_cpu(header.number(file, 2)),
                     (header.number(file + 18, 2) & 0x2000) != 0};
  for (std::uint64_t i = 0; i < header.number(file + 2, 2); ++i) {
    const std::uint64_t section = sections + i * 40;
    facts.promised_size =
        std::max({facts.promised_size, section + 40,
                  header.number(section + 20, 4) + header.number(section + 16, 4)});
  }
  return facts;
}

LibraryFacts facts_of(const fs::path& file) {
  const std::string bytes = read_start_of_file(file, 16 * kKiB);
  if (bytes.starts_with("\177ELF")) return read_elf({bytes});
  if (bytes.starts_with("MZ")) return read_pe({bytes});
  if (bytes.starts_with("\xcf\xfa\xed\xfe") || bytes.starts_with("\xca\xfe\xba\xbe")) {
    return {"macOS"};
  }
  return {};
}

}  // namespace

std::optional<std::string> why_not_loadable(const fs::path& library) {
  const LibraryFacts facts = facts_of(library);
  const std::uintmax_t size = fs::file_size(library);
  if (size == 0) return "is empty. Build it again.";
  constexpr const char* kNoLibrary =
      kOnWindows ? "is not a DLL. Build it with gcc -shared -static."
                 : "is not a shared library. Build it with cc -shared -fPIC.";
  if (facts.system.empty()) return kNoLibrary;
  if (facts.system != kSystemName) {
    return fmt::format("is a {} library, and this host runs on {}. Rebuild it on this machine.",
                       facts.system, kSystemName);
  }
  if (facts.cpu.empty()) return "is truncated. Copy or build it again.";
  // The host cannot read its own file while an upgrade replaces it.
  if (const std::string own = facts_of(own_executable()).cpu; !own.empty() && facts.cpu != own) {
    return fmt::format("is built for {}, and this host is {}. Rebuild it on this machine.",
                       facts.cpu, own);
  }
  if (!facts.is_library) return kNoLibrary;
  if (facts.promised_size > size) {
    return fmt::format("is truncated: it has {} of its {} bytes. Copy or build it again.", size,
                       facts.promised_size);
  }
  return std::nullopt;
}

}  // namespace amazons::host
