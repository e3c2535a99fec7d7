#include "core/records/formats/sgf.hpp"

#include <amazons/notation.hpp>
#include <utility>

#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/formats/sgf_syntax.hpp"
#include "core/records/move_text.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

// SGF has no words for most reasons, so these two properties are ours.
constexpr std::string_view kReasonProperty = "XR";
constexpr std::string_view kDetailProperty = "XD";

bool is_move(const SgfProperty& property) { return property.is("W") || property.is("B"); }

std::string colour_of(const SgfProperty& property) {
  return property.is("W") || property.is("AW") ? "W" : "B";
}

bool is_setup(const SgfProperty& property) {
  return property.is("AW") || property.is("AB") || property.is("AA") || property.is("AE");
}

class SgfGame {
 public:
  SgfGame(std::string_view& text, ReadContext& context)
      : text_(text), context_(context), properties_(take_main_line(text)), after_(text) {}

  GameRecord read() {
    if (const std::string game = text_of("GM"); !game.empty() && trim(game) != "18") {
      throw InputError("GM[{}] is another game. Amazons is GM[18].", excerpt(game));
    }
    const auto first = std::ranges::find_if(properties_, is_move);
    const bool has_setup = std::ranges::any_of(properties_, is_setup);
    const std::string stated = text_of("PL");
    const bool keeps_colours = has_setup && !stated.empty();
    const std::string mover =
        keeps_colours || first == properties_.end() ? stated : colour_of(*first);
    swaps_ = !keeps_colours && lower(mover) == "b";

    Position start = empty_board(mover.empty() ? Side::white : side_of(mover));
    start = has_setup ? set_up(start, first == properties_.end() ? SIZE_MAX : first->node)
                      : default_start(start);
    // By the specification W starts at the top, where our first mover does not.
    if (!has_setup && first != properties_.end() && first->is("W")) {
      const auto move = parse_six_letters(first->value, start);
      flips_ = move && start.at(move->from) == Cell::black;
    }
    // Little Golem writes no GM, and says nothing sure of the start.
    if (!has_setup && start == standard_start() && text_of("GM").empty() && !flips_)
      start = start_that_fits();
    read_from(start);
    text_ = after_;
    return std::move(record_);
  }

 private:
  void read_from(const Position& start) {
    record_ = GameRecord::from(start);
    read_facts();
    read_moves();
  }

  std::size_t moves_that_fit(const Position& start) {
    try {
      read_from(start);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the last reading reports it.
    }
    return record_.length();
  }

  Position start_that_fits() {
    const Position cross = named_start("cross").value();
    const bool says_cross = lower(text_of("EV")).find("cross") != std::string::npos;
    const Position& likelier = says_cross ? cross : standard_start();
    const Position& other = says_cross ? standard_start() : cross;
    const std::size_t fitting = moves_that_fit(likelier);
    const bool is_whole = std::cmp_equal(fitting, std::ranges::count_if(properties_, is_move));
    return is_whole || fitting >= moves_that_fit(other) ? likelier : other;
  }

  // So that an error has its line.
  void point_at(const SgfProperty& property) { text_ = {property.value.begin(), after_.end()}; }

  std::string text_of(std::string_view name) {
    const auto found = std::ranges::find(properties_, sgf_name(name), &SgfProperty::name);
    if (found == properties_.end()) return "";
    point_at(*found);
    return found->text();
  }

  Side side_of(std::string_view colour) const {
    const std::string letter = lower(colour.substr(0, 1));
    if (letter != "w" && letter != "b")
      throw InputError("the colour '{}' must be W or B.", excerpt(colour));
    return (letter == "w") != swaps_ ? Side::white : Side::black;
  }

  Position empty_board(Side mover) {
    const std::string size = text_of("SZ");
    const auto length = [&](const std::string& text) {
      return static_cast<int>(
          size.empty() ? 10 : integer_between("a size in SZ", text, 1, kMaxBoardSize));
    };
    const std::size_t colon = size.find(':');
    const int width = length(size.substr(0, colon));
    return {width, length(size.substr(colon + 1)), mover};
  }

  static Position default_start(const Position& board) {
    const std::string size = fmt::format("{}x{}", board.width(), board.height());
    if (const auto start = named_start(size)) return *start;
    throw InputError("a {} board has no usual start. Place the amazons with AW and AB.", size);
  }

  Position set_up(Position board, std::size_t first_move_node) {
    for (const SgfProperty& property : properties_) {
      if (!is_setup(property) || property.value.empty()) continue;
      point_at(property);
      if (property.node > first_move_node) {
        throw InputError("it sets up the board after a move. Split the game there.");
      }
      const std::size_t colon = property.value.find(':');
      const auto corner = parse_letters(property.value.substr(0, colon), board);
      const auto opposite = parse_letters(property.value.substr(colon + 1), board);
      if (!corner || !opposite) {
        throw InputError("the point [{}] is not on the {}x{} board. Check SZ.",
                         excerpt(property.value), board.width(), board.height());
      }
      Cell cell = property.is("AA") ? Cell::arrow : Cell::empty;
      if (property.is("AW") || property.is("AB")) cell = amazon_of(side_of(colour_of(property)));
      for (int x = std::min(corner->x, opposite->x); x <= std::max(corner->x, opposite->x); ++x) {
        for (int y = std::min(corner->y, opposite->y); y <= std::max(corner->y, opposite->y); ++y) {
          board.set({x, y}, cell);
        }
      }
    }
    return board;
  }

  void read_facts() {
    record_.names[side_of("W")] = text_of("PW");
    record_.names[side_of("B")] = text_of("PB");
    record_.event = text_of("EV");
    record_.read_date(text_of("DT"));
    record_.read_round(text_of("RO"));
    record_.read_id(text_of("GN"));
    read_result(lower(trim(text_of("RE"))));
  }

  void read_result(const std::string& result) {
    if (result == "1-0" || result == "0-1") {  // As PlayStrategy writes it, the first mover first.
      record_.outcome = Outcome{result == "1-0" ? Side::white : Side::black, Reason::unknown};
      return;
    }
    if (result != "w" && result != "b" && !result.starts_with("w+") && !result.starts_with("b+")) {
      constexpr std::array kNoResults{"", "?", "*", "void"};
      if (std::ranges::count(kNoResults, result) == 0)
        context_.note("has a result that names no winner, like RE[W+] or RE[1-0]. It is left out.");
      return;
    }
    const std::string how = result.size() > 2 ? result.substr(2, 1) : "";
    const Reason reason = how == "r" ? Reason::resign : how == "t" ? Reason::time : Reason::unknown;
    record_.outcome = Outcome{side_of(result),
                              parse_reason(lower(text_of(kReasonProperty))).value_or(reason),
                              {text_of(kDetailProperty)}};
  }

  void read_moves() {
    std::size_t node_of_move = 0;
    for (const SgfProperty& property : properties_) {
      point_at(property);
      if (property.is("C") && property.node == node_of_move && record_.length() > 0) {
        read_comment(property.value, record_.tree.note(record_.tree.end()));
      }
      if (!is_move(property)) continue;
      node_of_move = property.node;
      if (is_last_and_has_no_arrow(property)) {
        context_.note("has a game that ends in a move with no arrow. That move is left out.");
        return;
      }
      read_move(property.is("W") != swaps_ ? Side::white : Side::black, trim(property.value));
    }
  }

  // PlayStrategy writes that for a turn in which the game has ended.
  bool is_last_and_has_no_arrow(const SgfProperty& move) const {
    const Position& board = record_.game().position();
    return move.value.size() == 4 && parse_letters(move.value.substr(0, 2), board) &&
           parse_letters(move.value.substr(2), board) &&
           std::none_of(&move + 1, properties_.data() + properties_.size(), is_move);
  }

  void read_move(Side side, std::string_view value) {
    const Position& position = record_.game().position();
    if (equal_ignoring_case(value, "resign")) {
      record_.outcome = Outcome{opponent(side), Reason::resign};
      return;
    }
    if (value.empty() && !position.has_move()) return;
    auto move = parse_six_letters(value, position);
    if (!move) move = parse_move(ascii_only(value));
    if (!move) record_.game().fail_unreadable(value);
    if (flips_) {
      for (Square* square : {&move->from, &move->to, &move->arrow}) {
        *square = {square->x, position.height() - 1 - square->y};
      }
    }
    if (side != position.to_move()) {
      throw InputError(
          "move {}, {}, is marked for the side that is not to move. One may be missing.",
          record_.length() + 1, excerpt(value));
    }
    record_.add_move(*move);
  }

  std::string_view& text_;
  ReadContext& context_;
  std::vector<SgfProperty> properties_;
  std::string_view after_;
  GameRecord record_;
  bool swaps_ = false;  // The file's B is our White.
  bool flips_ = false;
};

char letter_of(Side side) { return side == Side::white ? 'W' : 'B'; }

void append_point(std::string& text, Square square, const Position& board) {
  for (const int number : {int{square.x}, board.height() - 1 - square.y}) {
    text += static_cast<char>(number < detail::kLetters ? 'a' + number
                                                        : 'A' + number - detail::kLetters);
  }
}

void append_property(std::string& text, std::string_view name, std::string_view value) {
  if (value.empty()) return;
  text.append(name).append("[").append(escaped(excerpt(value, value.size()), ']')) += ']';
}

void append_setup(std::string& text, const Position& start) {
  const std::size_t before = text.size();
  for (auto [name, cell] :
       {std::pair("AW", Cell::white), {"AB", Cell::black}, {"AA", Cell::arrow}}) {
    for (int y = start.height() - 1; y >= 0; --y) {
      for (int x = 0; x < start.width(); ++x) {
        if (start.at({x, y}) != cell) continue;
        append_point(text.append(std::exchange(name, "")) += '[', {x, y}, start);
        text += ']';
      }
    }
  }
  if (text.size() == before) text += "AE[aa]";  // No setup at all would mean the usual start.
  text += fmt::format("PL[{}]", letter_of(start.to_move()));
}

void append_result(std::string& text, const Outcome& outcome) {
  std::string_view how = is_fault(outcome.reason) ? "F" : "";
  if (outcome.reason == Reason::resign) how = "R";
  if (outcome.reason == Reason::time) how = "T";
  text += fmt::format("RE[{}+{}]", letter_of(outcome.winner), how);
  if (outcome.reason != Reason::unknown)
    append_property(text, kReasonProperty, name_of(outcome.reason));
  append_property(text, kDetailProperty, outcome.detail.text());
}

bool begins_sgf(std::string_view text) {
  if (!take_prefix(text, "(")) return false;
  skip_blanks(text);
  return text.starts_with(';') || text.starts_with("GM[") || text.starts_with("FF[");
}

std::optional<GameRecord> take_sgf(std::string_view& text, ReadContext& context) {
  return SgfGame(text, context).read();
}

// After a missing bracket, the later games look like parts of this one.
void skip_sgf(std::string_view& text, ReadContext& /*context*/) {
  const auto has_swallowed_a_game = [](const SgfProperty& property) {
    return property.value.find("(;") != std::string_view::npos;
  };
  std::string_view rest = text;
  bool is_whole = false;
  try {
    is_whole = std::ranges::none_of(take_main_line(rest), has_swallowed_a_game);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is skipped by lines.
  }
  if (!is_whole) skip_lines_until(rest = text, begins_sgf);
  const std::size_t size = text.size() - rest.size();
  const std::size_t next = find_root(text.substr(0, size).substr(std::min<std::size_t>(size, 1)));
  text.remove_prefix(next == std::string_view::npos ? size : next + 1);
}

}  // namespace

std::string to_sgf(const GameRecord& record) {
  const Position& start = record.game().start();
  std::string text = fmt::format("(;FF[4]GM[18]CA[UTF-8]SZ[{}", start.width());
  text += start.width() == start.height() ? "]" : fmt::format(":{}]", start.height());
  append_property(text, "EV", record.event);
  append_property(text, "DT", record.date);
  if (record.round) append_property(text, "RO", std::to_string(*record.round + 1));
  if (record.id != kNoId) append_property(text, "GN", std::to_string(record.id));
  append_property(text, "PW", record.names.white);
  append_property(text, "PB", record.names.black);
  if (record.outcome) append_result(text, *record.outcome);
  append_setup(text += '\n', start);

  constexpr std::size_t kMovesALine = 4;
  Side side = start.to_move();
  for (std::size_t i = 0; i < record.length(); ++i, side = opponent(side)) {
    if (i % kMovesALine == 0) text += '\n';
    const Move move = record.game().moves()[i];
    text += {';', letter_of(side), '['};
    for (const Square square : {move.from, move.to, move.arrow}) append_point(text, square, start);
    if (!record.tree.main_note(i).empty()) append_comment(text += "]C[", record.tree.main_note(i));
    text += ']';
  }
  return text += ")\n";
}

extern const RecordFormat kSgfRecords{"sgf", begins_sgf, take_sgf, skip_sgf, to_sgf};

}  // namespace amazons::host
