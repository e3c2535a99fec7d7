#include <amazons/notation.hpp>
#include <array>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/formats/pgn.hpp"
#include "core/records/pgn_comment.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLineLength = 79;

// PGN has each name once, and these are those of the record's fields.
std::vector<Tag> tags_for_pgn(const GameRecord& record, Losses& losses) {
  std::vector<Tag> tags = tags_to_write(record);
  if (tags.empty()) return tags;
  std::set<std::string> taken{"event", "white", "black", "result", "setup", "fen"};
  std::erase_if(tags, [&](const Tag& tag) {
    const bool fits = !tag.name.empty() && std::ranges::all_of(tag.name, is_of_tag_name) &&
                      taken.insert(lower(tag.name)).second;
    if (!fits) losses.push_back(fmt::format("a further tag named '{}'", excerpt(tag.name, 40)));
    return !fits;
  });
  return tags;
}

class PgnHeader {
 public:
  PgnHeader(std::string& text, std::vector<Tag> tags) : text_(text), tags_(std::move(tags)) {}

  // The record's tag of that name says more than the field does. Without either there is no line.
  void add(std::string_view name, std::string_view field) {
    if (const Tag* const tag = find_tag(tags_, name)) {
      append(name, with_codes(tag->value));
      tags_.erase(tags_.begin() + (tag - tags_.data()));
    } else if (!field.empty()) {
      append(name, excerpt(field, field.size()));
    }
  }

  void add_other_tags() {
    for (const Tag& tag : tags_) append(tag.name, with_codes(tag.value));
  }

 private:
  void append(std::string_view name, std::string_view value) {
    text_.append("[").append(name).append(" \"").append(escaped(value, '"')) += "\"]\n";
  }

  std::string& text_;
  std::vector<Tag> tags_;
};

void append_pgn_tags(std::string& text, const GameRecord& record, std::string_view result) {
  const auto or_unknown = [](std::string_view name) { return name.empty() ? "?" : name; };
  Losses losses;
  PgnHeader header(text, tags_for_pgn(record, losses));
  header.add("Event", or_unknown(record.event));
  header.add("Site", "?");
  header.add("Date", record.date.empty() ? "????.??.??" : replace_all(record.date, "-", "."));
  header.add("Round", record.round ? std::to_string(*record.round + 1) : "-");
  header.add("White", or_unknown(record.names.white));
  header.add("Black", or_unknown(record.names.black));
  header.add("Result", result);
  header.add("Variant", "Amazons");
  if (record.id != kNoId) header.add("GameId", std::to_string(record.id));
  if (record.game().start() != standard_start()) {
    header.add("SetUp", "1");
    header.add("FEN", to_fen(record.game().start()));
  }
  if (const auto& outcome = record.outcome) {
    const std::string_view termination = termination_of(outcome->reason);
    header.add(kTerminationTag, termination);
    if (parse_termination(termination) != outcome->reason)
      header.add(kReasonTag, name_of(outcome->reason));
    header.add(kDetailTag, replace_all(outcome->detail.text(), "&#", "&#38;#"));
  }
  header.add_other_tags();
}

class PgnMoves {
 public:
  PgnMoves(std::string& text, const GameTree& tree) : text_(text), tree_(tree) {}

  void write(std::string_view result) {
    add_annotation(tree_.annotation(kRoot));
    const auto first = tree_.first_child(kRoot);
    if (first && tree_.end() == kRoot) {
      // A variation needs a move to stand in for, so chess's null move does for one.
      begin_word(1, true);
      add(word_ += "--");
      plan_variations(first);
    } else if (first) {
      steps_.push_back({*first, Kind::next});
    }
    while (!steps_.empty()) {
      const Step step = steps_.back();
      steps_.pop_back();
      take(step);
    }
    add(result);
  }

 private:
  // Where the tree goes on after the main line, a variation repeats the last move.
  enum class Kind : std::uint8_t { next, variation, repeat, close };

  struct Step {
    NodeId node;
    Kind kind;
  };

  void take(Step step) {
    if (step.kind == Kind::close) {
      column_ < kLineLength ? append(")") : add(")");
      needs_number_ = true;
      return;
    }
    add_move(step);
    if (step.kind != Kind::next) steps_.push_back({step.node, Kind::close});
    if (const auto child = tree_.first_child(step.node)) {
      const bool repeats = step.node == tree_.end() && step.kind != Kind::repeat;
      steps_.push_back(repeats ? Step{step.node, Kind::repeat} : Step{*child, Kind::next});
    }
    if (step.kind == Kind::next) plan_variations(tree_.next_sibling(step.node));
  }

  void plan_variations(std::optional<NodeId> node) {
    const auto before = std::ssize(steps_);
    for (; node; node = tree_.next_sibling(*node)) steps_.push_back({*node, Kind::variation});
    std::reverse(steps_.begin() + before, steps_.end());
  }

  // With the number of the move that leads to this ply.
  void begin_word(std::size_t ply, bool needs_number, std::string_view bracket = "") {
    const std::size_t half_moves =
        ply - (tree_.main_line().start().to_move() == Side::white ? 1 : 0);
    word_ = bracket;
    if (half_moves % 2 == 0 || needs_number) {
      word_.append(fmt::format_int(half_moves / 2 + 1).c_str())
          .append(half_moves % 2 == 0 ? ". " : "... ");
    }
  }

  void add_move(Step step) {
    const bool is_new = step.kind != Kind::repeat;
    const bool opens = step.kind != Kind::next;
    const Annotation& annotation = tree_.annotation(step.node);
    const bool has_preface = is_new && !annotation.preface.empty();
    begin_word(tree_.ply(step.node), std::exchange(needs_number_, false) || opens || has_preface,
               opens ? "(" : "");
    if (has_preface) word_.insert(opens ? 1 : word_.size(), pgn_comment(annotation.preface) + ' ');
    word_ += to_string(tree_.move(step.node));
    if (!is_new) return add(word_);
    add_marks(annotation);
    if (const MoveNote& note = tree_.note(step.node); !note.empty()) {
      append_comment(word_ += " {", note);
      word_ += '}';
    }
    add(word_);
    add_comments(annotation);
  }

  void add_annotation(const Annotation& annotation) {
    add_marks(annotation);
    if (!word_.empty()) add(trim(word_));
    add_comments(annotation);
  }

  void add_marks(const Annotation& annotation) {
    for (const int mark : annotation.marks) word_.append(" $").append(std::to_string(mark));
  }

  void add_comments(const Annotation& annotation) {
    if (!annotation.comment.empty()) {
      // After an empty comment, the reader takes no words for a score or a time.
      add((split_note(annotation.comment) ? "{} " : "") + pgn_comment(annotation.comment));
      needs_number_ = true;
    }
    for (const Tag& markup : annotation.markup) {
      add(pgn_markup(markup));
      needs_number_ = true;
    }
  }

  void add(std::string_view word) {
    const bool fits = column_ + 1 + word.size() <= kLineLength;
    text_ += fits ? ' ' : '\n';
    column_ = fits ? column_ + 1 : 0;
    append(word);
  }

  void append(std::string_view word) {
    text_ += word;
    column_ += word.size();
  }

  std::string& text_;
  const GameTree& tree_;
  std::vector<Step> steps_;  // The next is last.
  std::string word_;
  std::size_t column_ = kLineLength;  // So that the first word starts a line.
  bool needs_number_ = true;
};

}  // namespace

std::string to_pgn(const GameRecord& record) {
  std::string_view result = "*";
  if (record.outcome) result = record.outcome->winner == Side::white ? "1-0" : "0-1";
  std::string text;
  append_pgn_tags(text, record, result);
  PgnMoves(text, record.tree).write(result);
  text += "\n\n";
  return text;
}

void list_pgn_losses(const GameRecord& record, Losses& losses) {
  list_losses_outside_json(record, losses);
  tags_for_pgn(record, losses);
  if (record.names.white == "?" || record.names.black == "?" || record.event == "?")
    losses.emplace_back("the name '?'");
}

}  // namespace amazons::host
