#include "runner/game_files.hpp"

#include <fstream>

#include "core/base/text.hpp"
#include "os/decoding.hpp"

namespace amazons::host {
namespace {

std::vector<GameRecord> read_games(const fs::path& file, ReadOptions options) {
  options.decode = decode_to_utf8;
  return parse_games(read_file(file, kLargestFileKept), shown(file), options);
}

}  // namespace

void for_each_game_in(const fs::path& file, ReadOptions options, const GameVisitor& visit) {
  options.decode = decode_to_utf8;
  std::ifstream bytes = open_file(file, kLargestGameFile);
  for_each_game(bytes, shown(file), options, visit);
}

Game read_board(const std::string& text, const ReadOptions& options) {
  if (const auto start = named_start(trim(text))) return Game(*start);
  if (path_exists(text)) {
    const auto records = read_games(text, options);
    if (records.size() > 1) {
      throw InputError("{} holds {} games, and --board takes one. Keep one, or use --openings.",
                       text, records.size());
    }
    return records.front().game();
  }
  std::string_view rest = text;
  const std::string_view ranks = take_word(rest);
  if (!trim(rest).empty() || ranks.find_first_not_of("0123456789/*Qq") == std::string_view::npos) {
    return Game(read_fen(ascii_only(text)));
  }
  throw InputError(
      "--board is '{}', which is neither a file nor one of 10x10, 8x8, 6x6 and cross. Give any "
      "other "
      "board as a FEN in quotes: \"1q1q1/q3q/5/Q3Q/1Q1Q1 w\".",
      excerpt(text));
}

std::vector<Game> read_openings(const fs::path& file, const Position& default_start,
                                const NoteListener& on_note) {
  std::vector<Game> openings;
  for (GameRecord& record : read_games(
           file, {.on_note = on_note, .default_start = default_start, .wants_openings = true})) {
    if (!record.game().position().has_move()) {
      throw InputError("{}, opening {}: the game is already over. Shorten it or take it out.",
                       shown(file), openings.size() + 1);
    }
    openings.push_back(record.game());
  }
  return openings;
}

}  // namespace amazons::host
