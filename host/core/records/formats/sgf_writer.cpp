#include <amazons/notation.hpp>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/formats/sgf.hpp"
#include "core/records/formats/sgf_properties.hpp"

namespace amazons::host {

namespace {

char letter_of(Side side) { return side == Side::white ? 'W' : 'B'; }

bool is_unfit_for_sgf(char c) { return is_control(c) && c != '\n' && c != '\t' && c != '\x7f'; }

void append_sgf_text(std::string& text, std::string_view value, bool is_half_of_pair = false) {
  bool after_semicolon = false;  // What then looks like a node is taken for a missing bracket.
  for (const char c : value) {
    after_semicolon |= c == ';';
    if (c == ']' || c == '\\' || (c == '[' && after_semicolon) || (c == ':' && is_half_of_pair))
      text += '\\';
    if (c != '\r') text += is_unfit_for_sgf(c) ? '?' : c;
  }
}

void append_pair(std::string& text, std::string_view first, std::string_view second) {
  append_sgf_text(text += '[', first, true);
  append_sgf_text(text += ':', second, true);
  text += ']';
}

void append_pairs(std::string& text, std::string_view name, const std::vector<const Tag*>& pairs) {
  for (const Tag* const pair : pairs)
    append_pair(text.append(std::exchange(name, "")), pair->name, pair->value);
}

// Of one line.
void append_property(std::string& text, std::string_view name, std::string_view value) {
  if (value.empty()) return;
  append_sgf_text(text.append(name) += '[', excerpt(value, value.size()));
  text += ']';
}

void append_point(std::string& text, Square square, const Position& board) {
  for (const int number : {int{square.x}, board.height() - 1 - square.y}) {
    text += static_cast<char>(number < detail::kLetters ? 'a' + number
                                                        : 'A' + number - detail::kLetters);
  }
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

std::string result_for_sgf(const Outcome& outcome) {
  std::string_view how = is_fault(outcome.reason) ? "F" : "";
  if (outcome.reason == Reason::resign) how = "R";
  if (outcome.reason == Reason::time) how = "T";
  return fmt::format("{}+{}", letter_of(outcome.winner), how);
}

bool is_made_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// The tag as the value of a property of SGF's own. It has no name if there is none that fits.
Tag as_sgf_property(const Tag& tag) {
  const auto& [name, value] = tag;
  if (name == "GameComment" && !value.empty()) return {"GC", value};
  if (value.empty() || excerpt(value, value.size()) != value) return {};
  if (name == "Round") return {"RO", value};
  if (name == "GameId") return {"GN", value};
  if (name == kResultTextTag &&
      (parse_result_text(value) || value == "0" || value == "Draw" || value == "Void"))
    return {"RE", value};
  if (name == kDateTextTag && is_made_of(value, "0123456789-,")) return {"DT", value};
  if (name == "Date") {
    const std::string known = replace_all(value.substr(0, value.find(".??")), ".", "-");
    const bool fits = value.ends_with(".??") && is_made_of(known, "0123456789-") &&
                      is_made_of(value.substr(known.size()), ".?");
    return fits ? Tag{"DT", known} : Tag{};
  }
  if (name == "TimeControl" && !parse_decimal(value)) return {};
  const auto found = std::ranges::find(kSgfTags, name, &SgfTag::tag);
  return found == kSgfTags.end() ? Tag{} : Tag{std::string(found->property), value};
}

void append_game_info(std::string& text, const GameRecord& record) {
  const std::vector<Tag> tags = tags_to_write(record);
  std::vector<Tag> properties;
  std::vector<const Tag*> others;
  for (const Tag& tag : tags) {
    Tag property = as_sgf_property(tag);
    if (property.name.empty() || find_tag(properties, property.name) != nullptr) {
      others.push_back(&tag);
    } else {
      properties.push_back(std::move(property));
    }
  }
  // A tag says more than the field does.
  const auto add_field = [&](std::string_view name, std::string_view value) {
    if (find_tag(properties, name) == nullptr) append_property(text, name, value);
  };
  if (record.event == "null") {
    text += "EV[\\null]";  // Without the backslash, it is Little Golem's word for none.
  } else {
    add_field("EV", record.event);
  }
  add_field("DT", record.date);
  if (record.round) add_field("RO", std::to_string(*record.round + 1));
  if (record.id != kNoId) add_field("GN", std::to_string(record.id));
  add_field("PW", record.names.white);
  add_field("PB", record.names.black);
  if (const auto& outcome = record.outcome) {
    add_field("RE", result_for_sgf(*outcome));
    if (outcome->reason != Reason::unknown) add_field(kReasonProperty, name_of(outcome->reason));
    add_field(kDetailProperty, outcome->detail.text());
  }
  for (const auto& [name, value] : properties) {
    append_sgf_text(text.append(name) += '[', value);
    text += ']';
  }
  append_pairs(text, kTagsProperty, others);
}

// If SGF's own cannot say them all, our property has them all, in their order.
void append_sgf_marks(std::string& text, const std::vector<std::uint8_t>& marks, bool is_of_move) {
  std::string own;
  std::set<bool> kinds;
  for (const std::uint8_t mark : marks) {
    const auto found = std::ranges::find(kSgfMarks, mark, &SgfMark::mark);
    if (found != kSgfMarks.end() && (is_of_move || !found->judges_move()) &&
        kinds.insert(found->judges_move()).second)
      own += fmt::format("{}[{}]", found->property, found->value);
  }
  if (kinds.size() < marks.size()) {
    text += kMarksProperty;
    for (const int mark : marks) text += fmt::format("[{}]", mark);
  }
  text += own;
}

// Otherwise it would break the file, or be read as something else.
bool can_be_property(const Tag& markup) {
  constexpr std::array<std::string_view, 25> kTaken{
      "AA", "AB", "AE", "AW", "B",  "C", "CA", "DT", "EV", "FF", "GM", "GN", "PB",
      "PL", "PW", "RE", "RO", "SZ", "W", "XD", "XM", "XN", "XR", "XT", ""};
  return markup.name.size() <= kLongestSgfName &&
         is_made_of(markup.name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") &&
         std::ranges::count(kTaken, markup.name) == 0 &&
         std::ranges::count(kSgfTags, markup.name, &SgfTag::property) == 0 &&
         find_sgf_mark(markup.name, markup.value) == nullptr;
}

// A node has each property once, with all its values.
void append_sgf_markup(std::string& text, const std::vector<Tag>& markup) {
  std::vector<const Tag*> own;
  std::vector<const Tag*> others;
  std::set<std::string_view> unfit;
  for (const Tag& item : markup) {
    if (!can_be_property(item)) unfit.insert(item.name);
  }
  for (const Tag& item : markup) (unfit.contains(item.name) ? others : own).push_back(&item);
  std::ranges::stable_sort(own, {}, [](const Tag* item) { return std::string_view(item->name); });
  std::string_view last_name;
  for (const Tag* const item : own) {
    if (std::exchange(last_name, item->name) != item->name) text += item->name;
    const std::string_view value = item->value;
    if (const auto colon = value.find(':'); item->name == "LB" && colon != std::string_view::npos) {
      append_pair(text, value.substr(0, colon), value.substr(colon + 1));
    } else {
      append_sgf_text(text += '[', value);
      text += ']';
    }
  }
  append_pairs(text, kMarkupProperty, others);
}

void append_sgf_annotation(std::string& text, const GameTree& tree, NodeId node) {
  const auto& [comment, preface, marks, markup] = tree.annotation(node);
  const MoveNote& note = tree.note(node);
  if (!note.empty() || !comment.empty()) {
    append_comment(text += "C[", note);
    if (!comment.empty()) {
      if (!note.empty()) text += '\n';
      // The reader takes nothing after a backslash for a score or a time.
      const std::size_t word = std::min(comment.find_first_not_of(" ,\t\n\r"), comment.size());
      text += replace_all(comment.substr(0, word), "\r", "");
      if (note.empty() ? split_note(replace_all(comment, "\r", "")).has_value()
                       : !note.time && comment.find_first_of("0123456789.", word) == word)
        text += '\\';
      append_sgf_text(text, std::string_view(comment).substr(word));
    }
    text += ']';
  }
  if (!marks.empty()) append_sgf_marks(text, marks, node != kRoot);
  if (!markup.empty()) append_sgf_markup(text, markup);
}

void append_sgf_move(std::string& text, const GameTree& tree, NodeId node) {
  const Position& start = tree.main_line().start();
  const Move move = tree.move(node);
  text +=
      {';', letter_of(tree.ply(node) % 2 == 1 ? start.to_move() : opponent(start.to_move())), '['};
  for (const Square square : {move.from, move.to, move.arrow}) append_point(text, square, start);
  text += ']';
}

// A preface is a node with no move at the start of a variation. An empty first variation ends the
// main line.
void append_sgf_moves(std::string& text, const GameTree& tree) {
  constexpr std::size_t kMovesALine = 4;
  std::vector<std::size_t> open;  // The ply at which each open variation begins.
  for (const NodeId node : tree.all_nodes()) {
    if (node == kRoot) continue;
    const std::size_t ply = tree.ply(node);
    for (; !open.empty() && open.back() >= ply; open.pop_back()) text += ')';
    const bool is_first = tree.first_child(tree.parent(node)) == node;
    const bool follows_end = tree.parent(node) == tree.end();
    const std::string& preface = tree.annotation(node).preface;
    if (is_first && follows_end) text += "\n(;)";
    if (!is_first || follows_end || tree.next_sibling(node) || !preface.empty()) {
      open.push_back(ply);
      text += "\n(";
    } else if (ply % kMovesALine == 1) {
      text += '\n';
    }
    if (!preface.empty()) {
      append_sgf_text(text += ";C[", preface);
      text += ']';
    }
    append_sgf_move(text, tree, node);
    append_sgf_annotation(text, tree, node);
  }
  text.append(open.size(), ')');
}

}  // namespace

std::string to_sgf(const GameRecord& record) {
  const Position& start = record.game().start();
  std::string text = fmt::format("(;FF[4]GM[18]CA[UTF-8]SZ[{}", start.width());
  text += start.width() == start.height() ? "]" : fmt::format(":{}]", start.height());
  append_game_info(text, record);
  append_setup(text += '\n', start);
  append_sgf_annotation(text, record.tree, kRoot);
  append_sgf_moves(text, record.tree);
  text += ")\n";
  return text;
}

void list_sgf_losses(const GameRecord& record, Losses& losses) {
  list_losses_outside_json(record, losses);
  const auto is_unfit = [](const std::string& text) {
    return std::ranges::any_of(text, is_unfit_for_sgf);
  };
  const auto has_unfit = [&](const std::vector<Tag>& tags) {
    return std::ranges::any_of(tags,
                               [&](const Tag& tag) { return is_unfit(tag.name + tag.value); });
  };
  const auto is_changed = [&](const Annotation& annotation) {
    return is_unfit(annotation.comment) || is_unfit(annotation.preface) ||
           has_unfit(annotation.markup);
  };
  if (has_unfit(record.tags) || std::ranges::any_of(record.tree.annotations(), is_changed))
    losses.emplace_back("control characters in a comment or a tag");
}

}  // namespace amazons::host
