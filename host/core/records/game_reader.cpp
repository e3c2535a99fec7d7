#include "core/records/game_reader.hpp"

#include <map>
#include <sstream>
#include <utility>

#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/text_window.hpp"

namespace amazons::host {

namespace {

// A journal has its games in the order in which they ended. None is further than this from its
// place.
constexpr std::size_t kMostGamesOutOfOrder = 2000;

class GameFile {
 public:
  GameFile(std::istream& bytes, const std::string& source, ReadContext& context)
      : window_(bytes, kLargestGameFile), source_(source), context_(context) {}

  // Nothing at the end.
  std::optional<GameRecord> next() {
    for (std::string_view* text = &refill(); !text->empty(); text = &refill()) {
      const std::string_view before = *text;
      std::optional<GameRecord> record = take(*text);
      all_utf8_ = all_utf8_ && is_utf8({before.begin(), text->begin()});
      if (record) {
        ++games_;
        check_facts(*record);
        return record;
      }
      if (format_ == nullptr) break;
    }
    if (games_ == 0) {
      throw InputError(
          "{} holds no position or game. Give moves like d1-d7/g7, a FEN, PGN, SGF or JSON.",
          source_);
    }
    if (!is_text() && context_.wants_names) {
      context_.note(
          "is not UTF-8, so names and results outside ASCII cannot be read. To keep them, add "
          "--encoding gbk, or whichever it is in.");
    }
    return std::nullopt;
  }

 private:
  bool is_text() const { return all_utf8_ && !window_.has_dropped_zeros(); }

  std::string_view& refill() {
    try {
      return window_.refill();
    } catch (const InputError& error) {
      throw InputError("{} {}", source_, error.what());
    }
  }

  std::optional<GameRecord> take(std::string_view& text) {
    const std::string_view before = text;
    try {
      const RecordFormat* const found = skip_to_game(text, format_);
      if (format_ == nullptr) format_ = found;
      if (format_ == nullptr) return std::nullopt;
      if (found == nullptr && !text.empty()) {
        throw InputError(
            "'{}' is not a move, and no game follows it. Take it out, or put # before it.",
            excerpt(take_while(text, [](char c) { return c != '\n'; }), 40));
      }
      auto record = text.empty() ? std::nullopt : format_->take(text, context_);
      if (before.size() - text.size() < kLargestGame) return record;
    } catch (const InputError& error) {
      all_utf8_ = all_utf8_ && is_utf8({before.begin(), text.begin()});
      if (!text.empty() || window_.reaches_the_end()) fail(error.what());
    }
    text = before;
    fail(fmt::format("it is over the limit of {} MiB for one game. Take its comments out.",
                     kLargestGame / kMiB));
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError("{}, game {}, line {}: {}{}", source_, games_ + 1, window_.line(), cause,
                     is_text() ? ""
                               : "\nThe file is not UTF-8 text, so it may be no game at all, or "
                                 "need convert's --encoding.");
  }

  void check_facts(GameRecord& record) {
    for (std::string* const text : {&record.names.white, &record.names.black, &record.event}) {
      if (!is_utf8(*text) || text->find("\uFFFD") != std::string::npos) text->clear();
    }
    const Position& end = record.game.position();
    if (record.outcome && record.outcome->winner == end.to_move() && !end.has_move() &&
        !std::exchange(has_false_result_, true)) {
      context_.note(
          fmt::format("gives the win of game {} to the side that is left with no move. Its results "
                      "are kept as they stand.",
                      games_));
    }
  }

  TextWindow window_;
  const std::string& source_;
  ReadContext& context_;
  const RecordFormat* format_ = nullptr;
  std::size_t games_ = 0;
  bool all_utf8_ = true;
  bool has_false_result_ = false;
};

}  // namespace

void for_each_game(std::istream& bytes, const std::string& source, const ReadOptions& options,
                   const GameVisitor& visit) {
  ReadContext context{options};
  GameFile file(bytes, source, context);
  std::multimap<std::size_t, GameRecord> waiting;
  const auto pass_on = [&](std::size_t most_left) {
    while (waiting.size() > most_left) visit(std::move(waiting.extract(waiting.begin()).mapped()));
  };
  while (auto record = file.next()) {
    const std::size_t id = record->id;
    waiting.emplace(id, *std::move(record));
    pass_on(context.is_journal ? kMostGamesOutOfOrder : 0);
  }
  pass_on(0);
  for (const std::string& note : context.notes) options.on_note(source + ' ' + note);
}

std::vector<GameRecord> parse_games(std::string_view bytes, const std::string& source,
                                    const ReadOptions& options) {
  std::istringstream stream{std::string(bytes)};
  std::vector<GameRecord> records;
  for_each_game(stream, source, options, [&](GameRecord&& record) {
    if (records.size() == kMostGamesKept) {
      throw InputError("{} has over {} games, which is the limit. Split it.", source,
                       kMostGamesKept);
    }
    records.push_back(std::move(record));
  });
  return records;
}

std::vector<GameRecord> read_games(const fs::path& file, const ReadOptions& options) {
  return parse_games(read_file(file, kLargestFileKept), shown(file), options);
}

Game read_board(const std::string& text, const ReadOptions& options) {
  if (const auto start = named_start(trim(text))) return Game(*start);
  if (path_exists(text)) {
    const auto records = read_games(text, options);
    if (records.size() > 1) {
      throw InputError("{} holds {} games, and --board takes one. Keep one, or use --openings.",
                       text, records.size());
    }
    return records.front().game;
  }
  std::string_view rest = text;
  const std::string_view ranks = take_word(rest);
  if (!trim(rest).empty() || ranks.find_first_not_of("0123456789/*Qq") == std::string_view::npos) {
    return Game(read_fen(ascii_only(text)));
  }
  throw InputError(
      "--board is '{}', which is neither a file nor one of 10x10, 8x8 and 6x6. Give any other "
      "board as a FEN in quotes: \"1q1q1/q3q/5/Q3Q/1Q1Q1 w\".",
      excerpt(text));
}

}  // namespace amazons::host
