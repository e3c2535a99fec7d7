// What an SGF node says about its move or its position.
#pragma once

#include "core/game/game_tree.hpp"
#include "core/records/formats/sgf_syntax.hpp"

namespace amazons::host {

// How a file's board is turned into ours.
struct SgfView {
  bool swaps = false;  // The file's B is our White.
  bool flips = false;  // Top and bottom change places.

  // The name of the property that says the same of the other colour, if they are swapped.
  std::string own_name(const SgfProperty& property) const;
};

// Adds any property but a comment, as a mark or as markup.
void read_sgf_annotation(const SgfProperty& property, SgfView view, const Position& board,
                         Annotation& annotation);

}  // namespace amazons::host
