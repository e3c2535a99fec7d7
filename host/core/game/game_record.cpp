#include "core/game/game_record.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>

#include "core/base/text.hpp"

namespace amazons::host {

void GameRecord::add_move(Move move) {
  game().check(move);
  tree.play(move);
}

void GameRecord::read_id(std::string_view text) {
  if (const auto number = parse_integer(text).value_or(-1); number >= 0) id = number;
}

void GameRecord::read_round(std::string_view text) {
  if (const auto number = parse_integer(text).value_or(0); number > 0) round = number - 1;
}

// Year, month and day. A time or a place may follow.
void GameRecord::read_date(std::string_view text) {
  std::array<int, 3> parts{};
  for (int& part : parts) {
    const std::string_view digits = take_digits(text);
    if (digits.empty() || digits.size() > 4 || (&part != parts.data() && digits.size() > 2)) return;
    part = static_cast<int>(parse_integer(digits).value_or(0));
    take_any_of(text, ".-/");
  }
  const auto [year, month, day] = parts;
  if (year >= 1000 && (std::chrono::year(year) / month / day).ok()) {
    date = fmt::format("{}-{:02}-{:02}", year, month, day);
  }
}

}  // namespace amazons::host
