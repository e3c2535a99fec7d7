#include "records/pgn.hpp"

#include <fmt/core.h>

#include <amazons/notation.hpp>
#include <cstdlib>

#include "base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kLineLength = 79;

std::string tag(std::string_view name, std::string_view value) {
  const std::string escaped =
      replace_all(replace_all(excerpt(value, 4000), "\\", "\\\\"), "\"", "\\\"");
  return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string comment(const MoveNote& note) {
  std::string text;
  if (const auto& score = note.score) {
    text = score->proven
               ? fmt::format("{}M{} ", score->value < 0 ? '-' : '+', std::llabs(score->value))
               : fmt::format("{:+.2f} ", score->value / 100.0);
  }
  if (note.time) text += fmt::format("{:.3f}s", static_cast<double>(whole_ms(*note.time)) / 1000);
  return text.empty() ? "" : fmt::format(" {{{}}}", trim(text));
}

}  // namespace

std::string to_pgn(const GameRecord& record, std::string_view event) {
  std::string result = "*";
  if (record.outcome) result = record.outcome->winner == Side::white ? "1-0" : "0-1";
  std::string text = tag("Event", event) + tag("Site", "?") + tag("Date", "????.??.??") +
                     tag("Round", record.round ? std::to_string(*record.round + 1) : "-") +
                     tag("White", record.names.white) + tag("Black", record.names.black) +
                     tag("Result", result) + tag("Variant", "Amazons") +
                     tag("GameId", std::to_string(record.id));
  const Position& start = record.game.start();
  if (start != standard_start()) text += tag("SetUp", "1") + tag("FEN", to_fen(start));
  if (const auto& outcome = record.outcome) {
    text += tag("Termination", name_of(outcome->reason));
    if (!outcome->detail.empty()) text += tag("TerminationDetails", outcome->detail);
  }

  std::size_t column = kLineLength;  // So that the first word starts a line.
  const auto add = [&](const std::string& word) {
    const bool fits = column + 1 + word.size() <= kLineLength;
    text.append(fits ? " " : "\n").append(word);
    column = (fits ? column + 1 : 0) + word.size();
  };
  std::size_t ply = start.to_move() == Side::white ? 0 : 1;
  for (std::size_t i = 0; i < record.game.moves().size(); ++i, ++ply) {
    const bool numbered = ply % 2 == 0 || i == 0;
    add((numbered ? fmt::format("{}{} ", ply / 2 + 1, ply % 2 == 0 ? "." : "...") : "") +
        to_string(record.game.moves()[i]) + comment(record.notes[i]));
  }
  add(result);
  return text + "\n\n";
}

}  // namespace amazons::host
