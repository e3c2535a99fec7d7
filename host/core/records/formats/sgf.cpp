#include "core/records/formats/sgf.hpp"

#include <amazons/notation.hpp>
#include <set>
#include <span>

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/game/tree_cursor.hpp"
#include "core/records/formats/sgf_annotation.hpp"
#include "core/records/formats/sgf_encoding.hpp"
#include "core/records/formats/sgf_properties.hpp"
#include "core/records/formats/sgf_syntax.hpp"
#include "core/records/move_words.hpp"
#include "core/records/text_lines.hpp"

namespace amazons::host {

namespace {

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
      : text_(text), context_(context), properties_(take_sgf_tree(text)), after_(text) {
    for (SgfProperty& property : properties_) {
      if (property.is(")")) break;
      if (is_setup(property)) {
        setup_.push_back(&property);
      } else if (!is_move(property) && !property.is("C") && !property.is("(")) {
        facts_.push_back(&property);
      }
    }
  }

  GameRecord read() {
    if (const std::string game = text_of("GM"); !game.empty() && trim(game) != "18") {
      throw InputError("GM[{}] is another game. Amazons is GM[18].", excerpt(game));
    }
    const auto first = std::ranges::find_if(properties_, is_move);
    const std::size_t first_node = first == properties_.end() ? SIZE_MAX : first->node;
    const bool has_setup = !setup_.empty();
    const std::string stated = text_of("PL");
    const bool keeps_colours = has_setup && !stated.empty();
    std::string mover = keeps_colours || first == properties_.end() ? stated : colour_of(*first);
    if (mover.empty()) mover = unstated_mover();
    view_.swaps = !keeps_colours && lower(mover) == "b";

    Position start = empty_board(side_of(mover));
    start = has_setup ? set_up(start, first_node) : default_start(start);
    // By the specification W starts at the top, where our first mover does not.
    if (!has_setup && first != properties_.end() && first->is("W")) {
      const auto move = parse_six_letters(first->value, start);
      view_.flips = move && start.at(move->from) == Cell::black;
    }
    // Little Golem writes no GM, and says nothing sure of the start.
    if (!has_setup && start == standard_start() && text_of("GM").empty() && !view_.flips)
      start = start_that_fits();
    read_from(start);
    sort_by_name(record_);
    text_ = after_;
    return std::move(record_);
  }

 private:
  // A variation that is open.
  struct Branch {
    NodeId from = kRoot;
    Annotation opening = {};  // From its nodes before its first move.
    bool has_move = false;
  };

  // By the specification it is B. Little Golem and Quarry start W, from the bottom.
  std::string unstated_mover() {
    if (setup_.empty()) return text_of("GM").empty() ? "W" : "B";
    return name_of_start(set_up(empty_board(Side::white), SIZE_MAX)) ? "W" : "B";
  }

  void read_from(const Position& start) {
    record_ = GameRecord::from(start);
    read_facts();
    read_nodes();
  }

  // SIZE_MAX if all do.
  std::size_t moves_that_fit(const Position& start) {
    try {
      read_from(start);
      return SIZE_MAX;
    } catch (const InputError&) {  // The last reading reports it.
      return record_.tree.size();
    }
  }

  Position start_that_fits() {
    const Position cross = named_start("cross").value();
    const bool says_cross = lower(text_of("EV")).find("cross") != std::string::npos;
    const Position& likelier = says_cross ? cross : standard_start();
    const Position& other = says_cross ? standard_start() : cross;
    const std::size_t fitting = moves_that_fit(likelier);
    return fitting == SIZE_MAX || fitting >= moves_that_fit(other) ? likelier : other;
  }

  // So that an error has its line.
  void point_at(const SgfProperty& property) { text_ = {property.value.begin(), after_.end()}; }

  // The first of that name on the main line, which is then no markup.
  const SgfProperty* take_fact(std::string_view name) {
    const auto found = std::ranges::find(facts_, sgf_name(name), &SgfProperty::name);
    if (found == facts_.end()) return nullptr;
    (*found)->is_read = true;
    point_at(**found);
    return *found;
  }

  std::string text_of(std::string_view name) {
    const SgfProperty* const fact = take_fact(name);
    return fact == nullptr ? "" : fact->line();
  }

  Side side_of(std::string_view colour) const {
    const std::string letter = lower(colour.substr(0, 1));
    if (letter != "w" && letter != "b")
      throw InputError("the colour '{}' must be W or B.", excerpt(colour));
    return (letter == "w") != view_.swaps ? Side::white : Side::black;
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
    for (SgfProperty* const setup : setup_) {
      SgfProperty& property = *setup;
      property.is_read = true;
      if (property.value.empty()) continue;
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
    take_fact("FF");
    take_fact("CA");
    record_.names[side_of("W")] = text_of("PW");
    record_.names[side_of("B")] = text_of("PB");
    // Little Golem writes that for a game of no event.
    if (const SgfProperty* const event = take_fact("EV");
        event != nullptr && event->value != "null")
      record_.event = event->line();
    read_date(record_, text_of("DT"));
    read_round(record_, text_of("RO"));
    read_id(record_, text_of("GN"));
    read_result(std::string(trim(text_of("RE"))));
    std::set<std::string_view> seen;
    for (SgfProperty* const fact : facts_) {
      const auto known = std::ranges::find(kSgfTags, view_.own_name(*fact), &SgfTag::property);
      if (known != kSgfTags.end() && seen.insert(known->property).second) {
        add_tag(record_, known->tag, fact->is("GC") ? fact->text() : fact->line());
        fact->is_read = true;
      } else if (const auto tag = fact->is(kTagsProperty) ? fact->pair() : std::nullopt) {
        add_tag(record_, tag->name, tag->value);
        fact->is_read = true;
      }
    }
  }

  void read_result(std::string result) {
    if (result == "1-0" || result == "0-1") {  // As PlayStrategy writes it, the first mover first.
      record_.outcome = Outcome{result == "1-0" ? Side::white : Side::black, Reason::unknown};
      return;
    }
    if (result.empty() || result == "?" || result == "*") return;
    const auto stated = parse_result_text(result);
    if (!stated) {
      if (!equal_ignoring_case(result, "void"))
        context_.note(
            "has a result that names no winner, like RE[W+] or RE[1-0]. It is kept only as text.");
      return add_tag(record_, kResultTextTag, result);
    }
    const Outcome outcome{side_of(result),
                          parse_reason(lower(text_of(kReasonProperty))).value_or(stated->reason),
                          {text_of(kDetailProperty)}};
    record_.outcome = outcome;
    const std::string how = lower(result.substr(std::min<std::size_t>(result.size(), 2)));
    constexpr std::array kSaidByReason{"", "r", "resign", "t", "time"};
    if (std::ranges::count(kSaidByReason, how) > 0 || (how == "f" && is_fault(outcome.reason)))
      return;
    result.front() = outcome.winner == Side::white ? 'W' : 'B';
    add_tag(record_, kResultTextTag, result);
  }

  void read_nodes() {
    TreeCursor cursor(record_.tree);
    branches_.clear();
    line_ = Line::main;
    for (auto first = properties_.begin(); first != properties_.end();) {
      const auto last = std::find_if(first, properties_.end(), [&](const SgfProperty& property) {
        return property.node != first->node;
      });
      if (first->is("(")) {
        // The root is no preface.
        branches_.push_back({.from = cursor.node(), .has_move = branches_.empty()});
      } else if (first->is(")")) {
        place_opening(cursor.node(), &Annotation::comment);
        cursor.go_to(branches_.back().from);
        branches_.pop_back();
        line_ = Line::variation;
      } else {
        read_node({first, last}, cursor);
      }
      first = last;
    }
  }

  void read_node(std::span<const SgfProperty> node, TreeCursor& cursor) {
    const NodeId before = cursor.node();
    for (const SgfProperty& property : node) {
      if (is_move(property)) read_move(property, cursor);
    }
    Branch& branch = branches_.back();
    if (cursor.node() != before) {
      place_opening(cursor.node(), &Annotation::preface);
      branch.has_move = true;
    }
    for (const SgfProperty& property : node) {
      if (property.is_read || is_move(property)) continue;
      point_at(property);
      if (is_setup(property))
        throw InputError("it sets up the board in a variation. Make that a game of its own.");
      if (!branch.has_move && property.is("C")) {
        extend_comment(branch.opening.comment, property.text(), '\n');
      } else if (property.is("C")) {
        read_comment(property, cursor.node(), cursor.node() != before);
      } else {
        // N names the variation, and the rest is about the position.
        read_sgf_annotation(property, view_, record_.game().start(),
                            !branch.has_move && property.is("N")
                                ? branch.opening
                                : record_.tree.annotate(cursor.node()));
      }
    }
  }

  void place_opening(NodeId node, std::string Annotation::* place) {
    Annotation& opening = branches_.back().opening;
    if (opening.empty()) return;
    Annotation& annotation = record_.tree.annotate(node);
    extend_comment(annotation.*place, opening.comment, '\n');
    std::ranges::move(opening.markup, std::back_inserter(annotation.markup));
    opening = {};
  }

  void read_comment(SgfProperty comment, NodeId node, bool is_of_move) {
    MoveNote& note = record_.tree.note(node);
    std::string text;
    if (const auto noted = is_of_move && note.empty() ? split_note(comment.value) : std::nullopt) {
      note = noted->note;
      keep_depth(text, *noted);
      comment.value = noted->rest;
    }
    if (!comment.value.empty()) extend_comment(text, comment.text());
    if (!text.empty()) extend_comment(record_.tree.annotate(node).comment, text, '\n');
  }

  // PlayStrategy writes that for a turn in which the game has ended.
  bool is_last_and_has_no_arrow(const SgfProperty& move) const {
    const Position& board = record_.game().start();
    const auto ends_search = [](const SgfProperty& next) { return is_move(next) || next.is(")"); };
    return move.value.size() == 4 && parse_letters(move.value.substr(0, 2), board) &&
           parse_letters(move.value.substr(2), board) &&
           std::find_if(&move + 1, properties_.data() + properties_.size(), ends_search)->is(")");
  }

  void read_move(const SgfProperty& property, TreeCursor& cursor) {
    point_at(property);
    if (is_last_and_has_no_arrow(property)) {
      context_.note("has a game that ends in a move with no arrow. That move is left out.");
      return;
    }
    const Side side = property.is("W") != view_.swaps ? Side::white : Side::black;
    const std::string_view value = trim(property.value);
    const Position& position = cursor.position();
    if (equal_ignoring_case(value, "resign")) {
      if (line_ == Line::main) {
        record_.outcome = Outcome{opponent(side), Reason::resign};
      } else {
        extend_comment(record_.tree.annotate(cursor.node()).comment, to_string(side) + " resigns",
                       '\n');
      }
      return;
    }
    if (value.empty() && !position.has_move()) return;
    auto move = parse_six_letters(value, position);
    if (!move) move = parse_move(ascii_only(value));
    if (!move) cursor.fail_unreadable(value);
    if (view_.flips) {
      for (Square* square : {&move->from, &move->to, &move->arrow}) {
        *square = {square->x, position.height() - 1 - square->y};
      }
    }
    if (side != position.to_move()) {
      throw InputError(
          "move {}, {}, is marked for the side that is not to move. One may be missing.",
          record_.tree.ply(cursor.node()) + 1, excerpt(value));
    }
    cursor.play(*move, line_);
  }

  std::string_view& text_;
  ReadContext& context_;
  std::vector<SgfProperty> properties_;
  std::string_view after_;
  // Those of the main line that may be about the whole game.
  std::vector<SgfProperty*> setup_;
  std::vector<SgfProperty*> facts_;
  GameRecord record_;
  SgfView view_;
  std::vector<Branch> branches_;
  Line line_ = Line::main;
};

std::optional<GameRecord> take_sgf(std::string_view& text, ReadContext& context) {
  const auto decoded = decode_sgf_game(text, context.decode);
  if (!decoded) return SgfGame(text, context).read();
  context.was_decoded = true;
  std::string_view rest = *decoded;
  std::optional<GameRecord> record;
  try {
    record = SgfGame(rest, context).read();
  } catch (const InputError&) {
    take_as_far_as(text, {decoded->data(), decoded->size() - rest.size()});
    throw;
  }
  take_as_far_as(text, *decoded);
  take_end_of_sgf_tree(text);
  return record;
}

bool begins_root(std::string_view text) { return find_root(text.substr(0, 5)) == 0; }

// After a missing bracket, the later games look like parts of this one.
void skip_sgf(std::string_view& text, ReadContext& context) {
  const auto has_swallowed_a_game = [](const SgfProperty& property) {
    return property.value.find("(;") != std::string_view::npos;
  };
  std::string_view rest = text;
  bool is_whole = false;
  try {
    const auto decoded = decode_sgf_game(text, context.decode);
    std::string_view game = decoded ? *decoded : text;
    is_whole = std::ranges::none_of(take_sgf_tree(game), has_swallowed_a_game);
    rest = decoded ? text : game;
    if (decoded) take_as_far_as(rest, *decoded);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is skipped by lines.
  }
  // A variation on a line of its own must not pass for the next game.
  if (!is_whole) skip_lines_until(rest = text, begins_root(text) ? begins_root : begins_sgf);
  const std::size_t size = text.size() - rest.size();
  const std::size_t next = find_root(text.substr(0, size).substr(std::min<std::size_t>(size, 1)));
  text.remove_prefix(next == std::string_view::npos ? size : next + 1);
}

}  // namespace

extern const RecordFormat kSgfRecords{"sgf",    begins_sgf, take_sgf,
                                      skip_sgf, to_sgf,     list_sgf_losses};

}  // namespace amazons::host
