// The browser has the tables of the encodings, which would double the size of the board.
#include "os/decoding.hpp"

#include <emscripten/val.h>

namespace amazons::host {

using emscripten::val;

std::optional<std::string> decode_to_utf8(const std::string& bytes, const std::string& encoding) {
  const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
  const val text =
      val::module_property("decode")(emscripten::typed_memory_view(bytes.size(), first), encoding);
  if (text.isUndefined()) throw unknown_encoding(encoding);
  return text.isNull() ? std::nullopt : std::optional(text.as<std::string>());
}

// By way of the capitals, so that a sharp s matches "ss".
std::string folded(const std::string& utf8) {
  return val(utf8).call<val>("toUpperCase").call<std::string>("toLowerCase");
}

}  // namespace amazons::host
