// The encoding that an SGF game declares with CA. Each game of a file has its own.
#pragma once

#include "core/records/read_context.hpp"

namespace amazons::host {

// The game at the front of the text, in UTF-8. Nothing if it declares no other encoding, or without
// a decoder. Throws InputError.
std::optional<std::string> decode_sgf_game(std::string_view text, Decoder decode);

// Takes off the text what `decoded` was made from, as far as its last line end or closing bracket.
void take_as_far_as(std::string_view& text, std::string_view decoded);

}  // namespace amazons::host
