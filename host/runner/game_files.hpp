// The files of games that users name: for `convert`, `analyse`, --board and --openings.
#pragma once

#include "core/records/game_reader.hpp"
#include "os/files.hpp"

namespace amazons::host {

// As for_each_game, and it decodes what an SGF game declares. The file is never all in memory.
void for_each_game_in(const fs::path& file, ReadOptions options, const GameVisitor& visit);

// What --board takes: a name, a FEN, or a file with one position or game.
Game read_board(const std::string& text, const ReadOptions& options = {});

// Throws InputError, also for an opening that ends the game.
std::vector<Game> read_openings(const fs::path& file, const Position& default_start,
                                const NoteListener& on_note);

}  // namespace amazons::host
