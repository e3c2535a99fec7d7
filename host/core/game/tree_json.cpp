#include "core/game/tree_json.hpp"

#include <amazons/notation.hpp>
#include <cmath>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/game/json_fields.hpp"
#include "core/game/tree_cursor.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

// The main line or a variation.
struct JsonLine {
  std::size_t parent = 0;     // Its place among the lines, of which the main line is the first.
  std::size_t first_ply = 0;  // Of its first node. The main line's is the root.
  std::vector<NodeId> nodes = {};
};

// In the order of all_nodes, which keeps that of siblings.
std::vector<JsonLine> lines_of(const GameTree& tree) {
  std::vector<JsonLine> lines(1);
  std::vector<std::size_t> line_at_ply;  // On the way to the node.
  for (const NodeId node : tree.all_nodes()) {
    line_at_ply.resize(tree.ply(node));
    std::size_t line = line_at_ply.empty() ? 0 : line_at_ply.back();
    if (line == 0 ? !tree.is_on_main_line(node) : tree.first_child(tree.parent(node)) != node) {
      lines.push_back({line, tree.ply(node)});
      line = lines.size() - 1;
    }
    lines[line].nodes.push_back(node);
    line_at_ply.push_back(line);
  }
  return lines;
}

void append_json_annotations(std::string& text, const GameTree& tree, std::vector<NodeId> nodes) {
  std::erase_if(nodes, [&](NodeId node) { return tree.annotation(node).empty(); });
  if (nodes.empty()) return;
  append_list(text, "annotations", nodes, [&](NodeId node) {
    const auto& [comment, preface, marks, markup] = tree.annotation(node);
    text += fmt::format(R"({{"ply":{})", tree.ply(node));
    if (!preface.empty()) text += R"(,"preface":)" + json_string(preface);
    if (!comment.empty()) text += R"(,"comment":)" + json_string(comment);
    if (!marks.empty())
      append_list(text, "marks", marks, [&](int mark) { text += std::to_string(mark); });
    append_json_pairs(text, "markup", markup);
    text += '}';
  });
}

NodeId node_at_ply(const json& object, const JsonLine& line) {
  const auto ply = count_field(object, "ply");
  if (ply && *ply >= line.first_ply && *ply - line.first_ply < line.nodes.size())
    return line.nodes[*ply - line.first_ply];
  throw InputError(R"(a variation or an annotation needs a "ply" from {} to {} here.)",
                   line.first_ply, line.first_ply + line.nodes.size() - 1);
}

void read_json_notes(const json& object, GameTree& tree, std::span<const NodeId> nodes) {
  const json& times = list_field(object, "times_ms");
  const json& scores = list_field(object, "scores");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    MoveNote& note = tree.note(nodes[i]);
    if (i < times.size() && !times[i].is_null()) {
      const double ms = times[i].is_number() ? times[i].get<double>() : HUGE_VAL;
      if (ms > UINT32_MAX)
        throw InputError(R"(time {} in "times_ms" must be a number of milliseconds, or null.)",
                         i + 1);
      // Stored journals have a few below zero, of moves during which the host stalled.
      note.time = Milliseconds(std::llround(std::max(ms, 0.0)));
    }
    if (i >= scores.size()) continue;
    for (const bool proven : {false, true}) {
      const json* const value =
          json_field(scores[i], proven ? "mate" : "cp", &json::is_number_integer, "a whole number");
      if (value != nullptr) note.score = Score{value->get<std::int32_t>(), proven};
    }
  }
}

void read_json_annotation(const json& object, Annotation& annotation) {
  extend_comment(annotation.comment, text_field(object, "comment").value_or(""));
  extend_comment(annotation.preface, text_field(object, "preface").value_or(""));
  for (const json& mark : list_field(object, "marks")) {
    if (!mark.is_number_unsigned() || mark.get<std::uint64_t>() > UINT8_MAX)
      throw InputError(R"("marks" must be numbers from 0 to 255, such as 1 for ! and 4 for ??.)");
    annotation.marks.push_back(mark.get<std::uint8_t>());
  }
  std::ranges::move(read_json_pairs(object, "markup"), std::back_inserter(annotation.markup));
}

// The cursor is where the line begins.
JsonLine read_json_line(const json& object, GameTree& tree, TreeCursor& cursor, Line kind) {
  JsonLine line{.first_ply = kind == Line::main ? 0 : tree.ply(cursor.node()) + 1};
  const json& moves = list_field(object, "moves");
  if (kind == Line::main) {
    line.nodes.push_back(kRoot);
  } else if (moves.empty()) {
    throw InputError(R"(a variation needs "moves", a list of at least one move.)");
  }
  for (const json& move : moves) {
    if (!move.is_string())
      throw InputError(R"(move {} must be text like "d1-d7/g7".)", tree.ply(cursor.node()) + 1);
    const std::string_view written = trim(move.get_ref<const std::string&>());
    const auto parsed = parse_move(written);
    if (!parsed) cursor.fail_unreadable(written);
    cursor.play(*parsed, kind);
    line.nodes.push_back(cursor.node());
  }
  read_json_notes(object, tree, std::span(line.nodes).last(moves.size()));
  for (const json& annotation : list_field(object, "annotations"))
    read_json_annotation(annotation, tree.annotate(node_at_ply(annotation, line)));
  return line;
}

}  // namespace

void append_json_moves(std::string& text, const GameTree& tree, std::span<const NodeId> line) {
  append_list(text, "moves", line,
              [&](NodeId node) { ((text += '"') += to_string(tree.move(node))) += '"'; });
}

void append_json_notes(std::string& text, const GameTree& tree, std::span<const NodeId> line) {
  append_list(text, "times_ms", line, [&](NodeId node) {
    const auto& time = tree.note(node).time;
    text += time ? fmt::format_int(whole_ms(*time)).c_str() : "null";
  });
  append_list(text, "scores", line,
              [&](NodeId node) { text += json_score(tree.note(node).score); });
}

void append_json_study(std::string& text, const GameTree& tree) {
  if (tree.is_plain()) return;
  const std::vector<JsonLine> lines = lines_of(tree);
  append_json_annotations(text, tree, lines.front().nodes);
  if (lines.size() == 1) return;
  append_list(text, "variations", std::span(lines).subspan(1), [&](const JsonLine& line) {
    text += fmt::format(R"({{"parent":{},"ply":{})",
                        line.parent == 0 ? "null" : std::to_string(line.parent - 1),
                        line.first_ply - 1);
    append_json_moves(text, tree, line.nodes);
    if (std::ranges::any_of(line.nodes, [&](NodeId node) { return !tree.note(node).empty(); }))
      append_json_notes(text, tree, line.nodes);
    append_json_annotations(text, tree, line.nodes);
    text += '}';
  });
}

void append_json_pairs(std::string& text, std::string_view key, const std::vector<Tag>& pairs) {
  if (pairs.empty()) return;
  append_list(text, key, pairs, [&](const Tag& pair) {
    text += fmt::format("[{},{}]", json_string(pair.name), json_string(pair.value));
  });
}

std::vector<Tag> read_json_pairs(const json& object, const char* key) {
  std::vector<Tag> pairs;
  for (const json& pair : list_field(object, key)) {
    if (!pair.is_array() || pair.size() != 2 || !pair[0].is_string() || !pair[1].is_string())
      throw InputError(R"("{}" must be pairs of texts, like [["name", "value"]].)", key);
    pairs.push_back({pair[0].get<std::string>(), pair[1].get<std::string>()});
  }
  return pairs;
}

void read_json_tree(const json& game, GameTree& tree) {
  TreeCursor cursor(tree);
  std::vector<JsonLine> lines;
  lines.push_back(read_json_line(game, tree, cursor, Line::main));
  for (const json& variation : list_field(game, "variations")) {
    const auto parent = count_field(variation, "parent");
    if (parent && *parent >= lines.size() - 1) {
      throw InputError(
          R"(a "parent" is {}, but must be null or the place of an earlier variation, from 0.)",
          *parent);
    }
    if (variation.contains("variations")) {
      throw InputError(
          R"(a variation holds "variations". Put them in the game's list, each with its "parent".)");
    }
    cursor.go_to(node_at_ply(variation, lines[parent ? *parent + 1 : 0]));
    lines.push_back(read_json_line(variation, tree, cursor, Line::variation));
  }
}

}  // namespace amazons::host
