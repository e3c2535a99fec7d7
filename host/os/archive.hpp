// Reads zip, tar and other archives, a member at a time. Only amazons-host has this.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/base/errors.hpp"
#include "os/files.hpp"

namespace amazons::host {

// It says what is wrong with the archive, without naming it.
struct DamagedArchive : InputError {
  explicit DamagedArchive(std::string_view cause)
      : InputError("it is damaged, encrypted or no archive ({})", excerpt(cause, 120)) {}
};

struct ArchiveMember {
  enum class Kind : std::uint8_t { file, folder, link, other };

  std::string path;  // As the archive has it, and so not to be trusted.
  Kind kind = Kind::file;
  std::uintmax_t size = 0;  // As it claims.
  bool is_executable = false;
  std::string target = {};    // Of a link, from the archive's top.
  std::string encoding = {};  // Of a name that is not UTF-8, if the format has a rule for that.

  // Gives its bytes piece by piece. Throws DamagedArchive.
  std::function<void(const ByteSink&)> read = {};
};

// Throws DamagedArchive, maybe only after the last member.
void for_each_member(const fs::path& archive,
                     const std::function<void(const ArchiveMember&)>& visit);

// A zip archive of these files, by their paths in it. Windows lacks this.
std::string zip_of(const std::map<std::string, std::string_view>& files);

}  // namespace amazons::host
