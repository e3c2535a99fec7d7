// Turns text into UTF-8, in which the host keeps all of it.
#pragma once

#include <optional>
#include <string>

#include "core/base/errors.hpp"

namespace amazons::host {

inline InputError unknown_encoding(const std::string& encoding) {
  return InputError("--encoding is '{}', which is not known. Name one like gbk, utf-16 or latin1.",
                    excerpt(encoding));
}

// Nothing if the bytes are not in that encoding. Throws unknown_encoding.
std::optional<std::string> decode_to_utf8(const std::string& bytes, const std::string& encoding);

// For comparing names in any letter case.
std::string folded(const std::string& utf8);

// A letter and its accent become one character, as they are typed. A Mac parts them in file names.
std::string composed(const std::string& utf8);

}  // namespace amazons::host
