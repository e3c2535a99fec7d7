// A game as a file for the browser to save.
#pragma once

#include "core/game/game_json.hpp"
#include "server/http/route.hpp"

namespace amazons::host {

// In the request's `format`, or else as JSON. What the format cannot hold is told in the header
// Amazons-Note, percent-encoded.
HttpResponse game_download(const GameRecord& record, const HttpRequest& request);

}  // namespace amazons::host
