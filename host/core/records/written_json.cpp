#include "core/records/written_json.hpp"

#include <amazons/notation.hpp>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"

namespace amazons::host {

namespace {

template <class Number>
bool take_json_number(std::string_view& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc{};
}

class WrittenGame {
 public:
  explicit WrittenGame(std::string_view object) : text_(object) {}

  std::optional<GameRecord> read() {
    if (!take_list(R"(,"moves":[)", [&](std::size_t) { return take_quoted_move(); }))
      return std::nullopt;
    std::vector<MoveNote> notes(moves_.size());
    if (!take_list(R"(,"times_ms":[)",
                   [&](std::size_t i) { return i < notes.size() && take_time(notes[i]); }) ||
        !take_list(R"(,"scores":[)",
                   [&](std::size_t i) { return i < notes.size() && take_score(notes[i]); })) {
      return std::nullopt;
    }
    const auto rest = nlohmann::json::parse(others_.append(text_), nullptr, false);
    if (!rest.contains("start") || rest.contains("moves")) return std::nullopt;
    GameRecord record = record_from_json(rest);
    for (const Move move : moves_) record.game.play_checked(move);
    record.notes = std::move(notes);
    return record;
  }

 private:
  // What comes before it is kept for the parser.
  template <class TakeItem>
  bool take_list(std::string_view opening, TakeItem take_item) {
    const std::size_t at = text_.find(opening);
    if (at == std::string_view::npos) return false;
    others_ += text_.substr(0, at);
    if (others_.rfind('{') != 0) return false;  // It may be an inner object's.
    text_.remove_prefix(at + opening.size());
    for (std::size_t i = 0; !take_prefix(text_, "]"); ++i) {
      if ((i > 0 && !take_prefix(text_, ",")) || !take_item(i)) return false;
    }
    return true;
  }

  bool take_quoted_move() {
    const auto move = take_prefix(text_, "\"") ? take_move(text_) : std::nullopt;
    if (move) moves_.push_back(*move);
    return move && take_prefix(text_, "\"");
  }

  bool take_time(MoveNote& note) {
    if (take_prefix(text_, "null")) return true;
    std::uint32_t ms = 0;
    if (!take_json_number(text_, ms)) return false;
    note.time = Milliseconds(ms);
    return true;
  }

  bool take_score(MoveNote& note) {
    if (take_prefix(text_, "null")) return true;
    Score& score = note.score.emplace();
    score.proven = take_prefix(text_, R"({"mate":)");
    return (score.proven || take_prefix(text_, R"({"cp":)")) &&
           take_json_number(text_, score.value) && take_prefix(text_, "}");
  }

  std::string_view text_;
  std::string others_;
  std::vector<Move> moves_;
};

}  // namespace

std::optional<GameRecord> read_written_json(std::string_view object) {
  return WrittenGame(object).read();
}

}  // namespace amazons::host
