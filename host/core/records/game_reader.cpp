#include "core/records/game_reader.hpp"

#include <sstream>
#include <utility>

#include "core/base/text.hpp"
#include "core/journal/journal_queue.hpp"
#include "core/records/formats.hpp"
#include "core/records/text_window.hpp"

namespace amazons::host {

namespace {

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
        check_result(*record);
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

  void check_result(const GameRecord& record) {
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

void clear_garbled_text(GameRecord& record) {
  for (std::string* const text : {&record.names.white, &record.names.black, &record.event}) {
    if (!is_utf8(*text) || text->find("\uFFFD") != std::string::npos) text->clear();
  }
}

}  // namespace

void for_each_game(std::istream& bytes, const std::string& source, const ReadOptions& options,
                   const GameVisitor& visit) {
  std::size_t visited = 0;
  const GameVisitor pass_on = [&](GameRecord&& record) {
    clear_garbled_text(record);
    ++visited;
    visit(std::move(record));
  };
  JournalQueue journal(bytes, pass_on);
  ReadContext context{options, [&](Plan plan) { journal.add_header(std::move(plan)); }};
  GameFile file(bytes, source, context);
  while (auto record = file.next()) {
    context.is_journal ? journal.add(*std::move(record)) : pass_on(*std::move(record));
  }
  if (const std::size_t left_out = journal.finish(); visited == 0) {
    throw InputError("none of the games in {} counts any more. Resume its run first.", source);
  } else if (left_out > 0) {
    context.note(fmt::format(
        "has {} left out here, as in its run's results: of a replaced or dropped entry, or past an "
        "SPRT's verdict.",
        count_of(left_out, "game")));
  }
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

}  // namespace amazons::host
