#pragma once

#include <span>
#include <string_view>

namespace amazons::host {

// A file that amazons_embed (embed.cmake) has compiled into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace amazons::host
