#include "core/records/game_reader.hpp"

#include <sstream>
#include <utility>

#include "core/base/text.hpp"
#include "core/journal/journal_queue.hpp"
#include "core/records/formats.hpp"
#include "core/records/text_lines.hpp"
#include "core/records/text_window.hpp"

namespace amazons::host {

namespace {

// A bracket that is not closed makes a reader go through all the later games, once for each.
constexpr std::size_t kMostBytesReadInVain = 256 * kMiB;

class GameFile {
 public:
  GameFile(std::istream& bytes, const std::string& source, ReadContext& context)
      : window_(bytes, kLargestGameFile),
        source_(source),
        context_(context),
        format_(context.format) {}

  // Nothing at the end.
  std::optional<GameRecord> next() {
    for (std::string_view* text = &refill(); !text->empty(); text = &refill()) {
      const std::string_view before = *text;
      std::optional<GameRecord> record = take(*text);
      check_encoding({before.begin(), text->begin()});
      if (record) {
        ++games_;
        check_result(*record);
        return record;
      }
      if (!has_found_a_game_) break;
    }
    if (games_ == 0) {
      throw InputError(
          "{} holds no position or game, so it is no record. Give moves like d1-d7/g7, a FEN, PGN, "
          "SGF or JSON.",
          source_);
    }
    if (!all_utf8_ && context_.wants_names) {
      context_.note(
          "is not UTF-8, so names, results and comments outside ASCII cannot be read. To keep "
          "them, "
          "give convert --encoding gbk, or whichever it is in.");
    }
    if (window_.has_dropped_zeros())
      context_.note("has zero bytes, which are left out. Check that it is not damaged.");
    return std::nullopt;
  }

 private:
  void check_encoding(std::string_view taken) {
    all_utf8_ = all_utf8_ && (context_.was_decoded || is_utf8(taken));
  }

  std::string_view& refill() {
    try {
      std::string_view& text = window_.refill();
      if (window_.has_byte_order_mark()) context_.decode = nullptr;
      return text;
    } catch (const InputError& error) {
      throw InputError("{} {}", source_, error.what());
    }
  }

  std::optional<GameRecord> take(std::string_view& text) {
    const std::string_view before = text;
    std::string_view game = text;
    std::string cause = fmt::format(
        "it is over the limit of {} MiB for one game. Take its comments out.", kLargestGame / kMiB);
    context_.was_decoded = false;
    try {
      std::string comment;
      const RecordFormat* const found = skip_to_game(text, format_, comment);
      if (found == nullptr && !has_found_a_game_) return std::nullopt;
      has_found_a_game_ = true;
      if (format_ == nullptr) format_ = found;
      game = text;
      if (found == nullptr && !text.empty()) {
        throw InputError(
            "'{}' is not a move, and no game follows it. Take it out, or put # before it.",
            excerpt(take_while(text, [](char c) { return c != '\n'; }), 40));
      }
      auto record = text.empty() ? std::nullopt : format_->take(text, context_);
      if (!comment.empty()) keep_comment(std::move(comment), record);
      if (before.size() - text.size() < kLargestGame) return record;
      text = before;
    } catch (const InputError& error) {
      check_encoding({before.begin(), text.begin()});
      if (!text.empty() || window_.reaches_the_end()) cause = error.what();
      bytes_read_in_vain_ += before.size() - text.size();
      if (text.empty() && !window_.reaches_the_end()) text = before;
    }
    skip_bad_game(text, game, cause);
    return std::nullopt;
  }

  // It stands above the game.
  void keep_comment(std::string comment, std::optional<GameRecord>& record) {
    if (record) {
      std::string& own = record->tree.annotate(kRoot).comment;
      extend_comment(comment, own);
      own = std::move(comment);
    } else if (context_.wants_names) {
      context_.note("has a comment that no game follows. It is left out.");
    }
  }

  // `text` is at the fault, and `game` where the game begins.
  void skip_bad_game(std::string_view& text, std::string_view game, std::string_view cause) {
    const std::string problem = describe(cause);
    if (!context_.on_bad_game || format_ == nullptr || bytes_read_in_vain_ > kMostBytesReadInVain)
      throw InputError("{}", problem);
    ++games_;
    text = game;
    if (format_->skip != nullptr) format_->skip(text, context_);
    if (text.size() == game.size()) skip_lines_until(text, format_->begins);
    // In a damaged file, more than one game may lie in there.
    context_.on_bad_game(fmt::format(
        "{} The game is taken to run for {}, to {}.", problem,
        count_of(game.size() - text.size(), "byte"),
        text.empty() ? "the end of the file" : fmt::format("the next on line {}", window_.line())));
  }

  std::string describe(std::string_view cause) {
    std::string_view doubt;
    if (!all_utf8_) {
      doubt =
          "\nThe file is not UTF-8 text, so it may be no game at all, or need convert's "
          "--encoding.";
    } else if (games_ == 0 && format_ == record_formats().back() &&
               cause.find("is not a move") != std::string_view::npos) {
      doubt = "\nIf that is no slip, the file is no record in any format that is known here.";
    }
    return fmt::format("{}, game {}, line {}: {}{}", source_, games_ + 1, window_.line(), cause,
                       doubt);
  }

  void check_result(const GameRecord& record) {
    const Position& end = record.game().position();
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
  const RecordFormat* format_;
  bool has_found_a_game_ = false;
  std::size_t bytes_read_in_vain_ = 0;
  std::size_t games_ = 0;
  bool all_utf8_ = true;
  bool has_false_result_ = false;
};

void clear_garbled_text(GameRecord& record) {
  for (std::string* const text : {&record.names.white, &record.names.black, &record.event}) {
    if (!is_utf8(*text) || text->find("\uFFFD") != std::string::npos) text->clear();
  }
  const auto mend = [](std::string& text) {
    if (!is_utf8(text)) text = utf8_only(text);
  };
  if (record.outcome) mend(record.outcome->detail.cause);
  for (Tag& tag : record.tags) mend(tag.value);
  for (Annotation& annotation : record.tree.annotations()) {
    mend(annotation.comment);
    mend(annotation.preface);
    for (Tag& markup : annotation.markup) mend(markup.value);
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
  if (const std::size_t left_out = journal.finish(); visited == 0 && context.is_journal) {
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
    if (records.size() == kMostGamesKept)
      throw InputError("{} has over {} games, which is the limit. Split it.", source,
                       kMostGamesKept);
    records.push_back(std::move(record));
  });
  return records;
}

GameRecord& ListedGame::good_record() {
  if (!record) throw InputError("{}", problem);
  return *record;
}

}  // namespace amazons::host
