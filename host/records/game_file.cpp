#include "records/game_file.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "records/game_json.hpp"
#include "records/game_lines.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

constexpr std::size_t kLargestFile = 64 * kMiB;

bool looks_like_json(std::string_view ascii) {
  ascii = trim(ascii);
  return ascii.starts_with('{') ||
         (ascii.starts_with('[') && trim(ascii.substr(1)).starts_with('{'));
}

// One value, or one a line as in a journal.
std::vector<json> parse_values(std::string_view text) {
  std::string_view rest = trim(text);
  const bool one_a_line = json::accept(take_line(rest));
  std::vector<json> values;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view value = one_a_line ? take_line(text) : std::exchange(text, {});
    try {
      if (!trim(value).empty()) values.push_back(json::parse(value));
    } catch (const json::exception& error) {
      const std::string_view cause = error.what();
      throw InputError("{}the JSON is broken: {}.",
                       one_a_line ? fmt::format("line {}: ", number) : "",
                       excerpt(cause.substr(cause.find(' ') + 1), 200));
    }
  }
  return values;
}

// Names are kept if the text is UTF-8. The moves read alike in any encoding.
std::vector<json> parse_in_any_encoding(std::string_view bytes, std::string_view ascii) {
  // The parser takes a zero byte for the end, which would cut UTF-16 short.
  if (bytes.find('\0') != std::string_view::npos) return parse_values(ascii);
  try {
    return parse_values(bytes);
  } catch (const InputError&) {
    return parse_values(ascii);
  }
}

std::vector<GameRecord> parse_json_games(const std::vector<json>& values,
                                         const Position& default_start) {
  std::vector<GameRecord> records;
  const auto add = [&](const json& game) {
    try {
      if (records.size() == kMostGamesInFile) {
        throw InputError("the limit is {} games. Split the file.", kMostGamesInFile);
      }
      records.push_back(record_from_json(game, default_start));
    } catch (const InputError& error) {
      throw InputError("game {}: {}", records.size() + 1, error.what());
    }
  };
  for (const json& value : values) {
    const json& games = value.contains("games") ? value["games"] : value;
    if (games.is_array()) {
      for (const json& game : games) add(game);
    } else if (const bool journal_header = value.contains("format"); !journal_header) {
      add(games);
    }
  }
  return records;
}

}  // namespace

std::vector<GameRecord> parse_games(std::string_view bytes, const std::string& source,
                                    const Position& default_start) {
  const std::string ascii = ascii_only(bytes);
  std::vector<GameRecord> records;
  try {
    records = looks_like_json(ascii)
                  ? parse_json_games(parse_in_any_encoding(bytes, ascii), default_start)
                  : parse_game_lines(ascii, default_start);
  } catch (const InputError& error) {
    throw InputError("{}, {}", source, error.what());
  }
  if (records.empty()) {
    throw InputError("{} holds no position or game. Give a FEN, moves like d1-d7/g7, or JSON.",
                     source);
  }
  return records;
}

std::vector<GameRecord> read_games(const fs::path& file, const Position& default_start) {
  return parse_games(read_file(file, kLargestFile), shown(file), default_start);
}

Game read_board(const std::string& text) {
  if (const auto start = named_start(trim(text))) return Game(*start);
  if (path_exists(text)) {
    const auto records = read_games(text);
    if (records.size() > 1) {
      throw InputError("{} holds {} games, and --board takes one. Keep one, or use --openings.",
                       text, records.size());
    }
    return records.front().game;
  }
  std::string_view rest = text;
  const std::string_view ranks = take_word(rest);
  if (!trim(rest).empty() || ranks.find_first_not_of("0123456789/*Qq") == std::string_view::npos) {
    return Game(read_fen(text));
  }
  throw InputError(
      "--board is '{}', which is neither a file nor one of 10x10, 8x8 and 6x6. Give any other "
      "board as a FEN in quotes: \"1q1q1/q3q/5/Q3Q/1Q1Q1 w\".",
      excerpt(text));
}

}  // namespace amazons::host
