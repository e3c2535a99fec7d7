#pragma once

#include <optional>
#include <string>

namespace amazons::host {

struct UnknownEncoding {};

// Nothing if the bytes are not in that encoding. Throws UnknownEncoding.
std::optional<std::string> decode_to_utf8(const std::string& bytes, const std::string& encoding);

}  // namespace amazons::host
