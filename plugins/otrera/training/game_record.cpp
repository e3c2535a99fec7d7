#include "training/game_record.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/legality.hpp>
#include <charconv>
#include <cstring>
#include <stdexcept>

#include "evaluation/evaluator.hpp"

namespace otrera {

namespace {

// Each game is a line with its start, a line with its number of plies, and then its two arrays.
constexpr std::string_view kHeader = "otrera-games 1";

static_assert(sizeof(Ply) == 24 && sizeof(TriedMove) == 12);

void require(bool is_well) {
  if (!is_well) throw std::runtime_error("these games are damaged");
}

// No lead is larger than the board.
bool is_sane(float lead) { return std::abs(lead) < 4 * kNetSquares; }
bool is_sane(Value value) { return is_sane(value.lead) && std::abs(value.outcome) <= 1.001F; }

template <class Item>
void append(std::string& bytes, const std::vector<Item>& items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
}

std::string_view take_line(std::string_view& bytes) {
  const std::string_view line = bytes.substr(0, bytes.find('\n'));
  require(line.size() < bytes.size());
  bytes.remove_prefix(line.size() + 1);
  return line;
}

template <class Item>
std::vector<Item> take_items(std::string_view& bytes, std::size_t count) {
  require(count <= bytes.size() / sizeof(Item));
  std::vector<Item> items(count);
  std::copy_n(bytes.data(), count * sizeof(Item), reinterpret_cast<char*>(items.data()));
  bytes.remove_prefix(count * sizeof(Item));
  return items;
}

GameRecord take_game(std::string_view& bytes) {
  GameRecord game{amazons::parse_fen(take_line(bytes))};
  require(nets_support(game.start));
  const std::string_view number = take_line(bytes);
  std::size_t plies = 0;
  require(std::from_chars(number.data(), number.data() + number.size(), plies).ec == std::errc());
  game.plies = take_items<Ply>(bytes, plies);
  Position position = game.start;
  for (const Ply& ply : game.plies) {
    for (const TriedMove& tried : take_items<TriedMove>(bytes, ply.tried_moves)) {
      require(!why_illegal(position, tried.move) && tried.visits > 0 && is_sane(tried.q));
      game.tried_moves.push_back(tried);
    }
    require(!why_illegal(position, ply.move) && is_sane(ply.best) && is_sane(ply.played));
    position.play(ply.move);
  }
  return game;
}

}  // namespace

std::string to_bytes(std::span<const GameRecord> games) {
  std::string bytes = std::string(kHeader) + '\n';
  for (const GameRecord& game : games) {
    bytes += to_fen(game.start) + '\n' + std::to_string(game.plies.size()) + '\n';
    append(bytes, game.plies);
    append(bytes, game.tried_moves);
  }
  return bytes;
}

std::vector<GameRecord> games_from_bytes(std::string_view bytes) try {
  require(take_line(bytes) == kHeader);
  std::vector<GameRecord> games;
  while (!bytes.empty()) games.push_back(take_game(bytes));
  return games;
} catch (const std::invalid_argument& error) {
  throw std::runtime_error(std::string("a game's start is damaged: ") + error.what());
}

}  // namespace otrera
