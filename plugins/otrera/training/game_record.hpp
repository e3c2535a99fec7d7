// A game of self-play as it is stored. It holds what the searches found, and no training target, so
// the same games serve any net.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "evaluation/value.hpp"

namespace otrera {

// A game that is decided teaches little, so it is hurried, and few of its positions are learned.
inline bool is_decided(Value value) { return std::abs(value.outcome) > 0.95F; }

struct TriedMove {
  Move move;
  std::uint16_t visits;
  float q;
};

// Values are for the side that moves.
struct Ply {
  Value best;
  Value played;
  Move move;
  std::uint16_t tried_moves;  // How many of the game's are of this ply.
};

struct GameRecord {
  Position start;
  std::vector<Ply> plies = {};
  std::vector<TriedMove> tried_moves = {};
};

std::string to_bytes(std::span<const GameRecord> games);
// Throws std::runtime_error unless the games are whole and legal.
std::vector<GameRecord> games_from_bytes(std::string_view bytes);

}  // namespace otrera
