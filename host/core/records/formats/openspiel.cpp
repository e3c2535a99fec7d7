// OpenSpiel's playthroughs, in which a move is three lines `action: N`.
#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

// Enough of the line for its key and value, in lower case.
std::string peek_entry(std::string_view text) { return lower(peek_line(text.substr(0, 200))); }

class OpenSpielGame {
 public:
  void read(std::string_view entry) {
    if (take_prefix(entry, "action:")) {
      read_action(trim(entry));
    } else if (take_prefix(entry, "game:")) {
      read_game(trim(entry));
    } else if (take_prefix(entry, "numdistinctactions() = ")) {
      // The default size has changed between versions, and this is always there.
      for (const int size : {6, 8, 10}) {
        if (parse_integer(entry) == size * size) set_size(std::to_string(size));
      }
    } else if (take_prefix(entry, "returns() = [")) {
      const double first = parse_decimal(entry.substr(0, entry.find(','))).value_or(0);
      if (first != 0)
        record_.outcome = Outcome{first > 0 ? Side::white : Side::black, Reason::unknown};
    }
  }

  GameRecord finish() {
    if (squares_.empty()) return std::move(record_);
    throw InputError("move {} has {} of its three actions. Add the rest, or take it out.",
                     record_.length() + 1, squares_.size());
  }

 private:
  void read_game(std::string_view name) {
    if (!take_prefix(name, "amazons"))
      throw InputError("it is a playthrough of '{}', not of amazons.", excerpt(name));
    if (take_prefix(name, "(board_size=")) set_size(take_digits(name));
  }

  void set_size(std::string_view size) {
    const auto start = named_start(fmt::format("{0}x{0}", size));
    if (!start) throw InputError("board_size is '{}', but must be 6, 8 or 10.", size);
    if (record_.length() == 0) record_.tree = GameTree(Game(*start));
  }

  // Squares are numbered by rows from the top left.
  void read_action(std::string_view text) {
    const int size = record_.game().start().width();
    const std::string what = fmt::format("an action of move {}", record_.length() + 1);
    const auto action = static_cast<int>(integer_between(what, text, 0, size * size - 1));
    squares_.emplace_back(action % size, size - 1 - action / size);
    if (squares_.size() < 3) return;
    record_.add_move({squares_[0], squares_[1], squares_[2]});
    squares_.clear();
  }

  GameRecord record_ = GameRecord::from(standard_start());
  std::vector<Square> squares_;
};

bool begins_openspiel(std::string_view text) {
  if (peek_entry(text).starts_with("game:")) {  // A title may begin so too.
    take_line(text);
    skip_to_data(text);
    if (peek_entry(text).starts_with("gametype.")) return true;
  }
  const std::string entry = peek_entry(text);
  std::string_view rest = entry;
  return take_prefix(rest, "action:") && parse_integer(trim(rest));
}

std::optional<GameRecord> take_openspiel(std::string_view& text, ReadContext& /*context*/) {
  if (!begins_openspiel(text) && !peek_entry(text).starts_with("game:"))
    throw InputError("it is no playthrough of OpenSpiel, which has lines like 'action: 93'.");
  OpenSpielGame game;
  do {
    game.read(peek_entry(text));
    take_line(text);
  } while (!text.empty() && !peek_entry(text).starts_with("game:"));
  return game.finish();
}

void skip_openspiel(std::string_view& text, ReadContext& /*context*/) {
  skip_lines_until(text,
                   [](std::string_view line) { return peek_entry(line).starts_with("game:"); });
}

}  // namespace

extern const RecordFormat kOpenSpielRecords{"openspiel", begins_openspiel, take_openspiel,
                                            skip_openspiel};

}  // namespace amazons::host
