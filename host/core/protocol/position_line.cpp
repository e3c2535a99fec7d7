#include "core/protocol/position_line.hpp"

#include <algorithm>
#include <amazons/notation.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/protocol/fairy_dialect.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kMoves = "moves";

Position read_start(std::string_view text) {
  const std::string_view kind = take_word(text);
  if (kind == "fen") return read_fen(trim(text));
  if (kind == "startpos" && trim(text).empty()) return standard_start();
  throw InputError("write 'position startpos' or 'position fen FEN', then 'moves' and the moves.");
}

}  // namespace

const std::string& PositionWriter::line_for(const Game& game) {
  const std::vector<Move>& moves = game.moves();
  const bool continues = game.start() == start_ && bytes_of(moves).starts_with(bytes_of(moves_));
  if (!continues) {
    start_ = game.start();
    moves_.clear();
    line_ = start_ == standard_start()
                ? "position startpos"
                : "position fen " + (in_fairy_dialect_ ? fairy_fen(start_) : to_fen(start_));
  }
  while (moves_.size() < moves.size()) {
    line_ += moves_.empty() ? " moves " : " ";
    const Move move = moves_.emplace_back(moves[moves_.size()]);
    line_ += in_fairy_dialect_ ? fairy_move(move) : to_string(move);
  }
  return line_;
}

void PositionReader::read(std::string_view arguments) {
  std::string_view moves;
  if (!read_.empty() && arguments.starts_with(read_) &&
      arguments.substr(read_.size()).starts_with(' ')) {
    moves = arguments.substr(read_.size());
  } else {
    const std::string_view start = arguments.substr(0, arguments.find(kMoves));
    game_ = Game(read_start(start));
    moves = arguments.substr(std::min(start.size() + kMoves.size(), arguments.size()));
  }
  read_.clear();
  for (auto move = take_word(moves); !move.empty(); move = take_word(moves)) {
    game_.play_checked(move);
  }
  if (!game_.moves().empty()) read_ = arguments;
}

}  // namespace amazons::host
