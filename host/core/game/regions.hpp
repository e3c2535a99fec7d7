#pragma once

#include <amazons/position.hpp>

namespace amazons::host {

// No empty square can be reached by both sides, so all that is left is to fill them.
bool walled_apart(const Position& position);

}  // namespace amazons::host
