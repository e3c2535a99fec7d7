#pragma once

#include <string>

#include "core/review/weak_spots.hpp"

namespace amazons::host {

std::string weak_spots_as_text(const WeakSpots& spots, const std::string& player);
std::string weak_spots_as_json(const WeakSpots& spots, const std::string& player);

}  // namespace amazons::host
