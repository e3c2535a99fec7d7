// A tree as members of a game's JSON. Its variations are a flat list, so that no reader recurses.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/game/game_tree.hpp"

namespace amazons::host {

// Each appends members to an object, with a comma before each.
void append_json_moves(std::string& text, const GameTree& tree, std::span<const NodeId> line);
void append_json_notes(std::string& text, const GameTree& tree, std::span<const NodeId> line);
// The annotations and variations, if there are any.
void append_json_study(std::string& text, const GameTree& tree);
// As [[name, value], ...], which keeps their order. Nothing if there are none.
void append_json_pairs(std::string& text, std::string_view key, const std::vector<Tag>& pairs);

// Both throw InputError. The tree has only its start so far.
std::vector<Tag> read_json_pairs(const nlohmann::json& object, const char* key);
void read_json_tree(const nlohmann::json& game, GameTree& tree);

}  // namespace amazons::host
