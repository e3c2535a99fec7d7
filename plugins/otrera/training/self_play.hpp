// Makes training data by self-play, with a short search for each move.
#pragma once

#include "evaluation/nets.hpp"
#include "training/game_record.hpp"

namespace otrera {

GameRecord play_one_game(const Nets& nets, BoardKind boards, int playouts, std::uint64_t seed);

}  // namespace otrera
