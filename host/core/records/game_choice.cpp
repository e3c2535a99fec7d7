#include "core/records/game_choice.hpp"

namespace amazons::host {

void GameChoice::add(GameRecord&& record) {
  ++good_games_;
  highest_id_ = std::max(highest_id_, record.id);
  if (games_++ == wanted_.value_or(0)) by_place_.record = record;
  if (wanted_ ? !by_id_ && record.id == wanted_ : !by_id_ || record.id < by_id_->id)
    by_id_ = std::move(record);
}

void GameChoice::add_bad(const std::string& problem) {
  if (games_ < first_bad_) {
    first_bad_ = games_;
    first_problem_ = problem;
  }
  if (games_++ == wanted_.value_or(0)) by_place_.problem = problem;
}

GameRecord GameChoice::take(const std::string& file, const NoteListener& on_note) {
  if (!wanted_ && games_ > 1) {
    on_note(fmt::format("{} holds {} games. This is the first; --game ID chooses another.", file,
                        games_));
  }
  // Saved games all have the id 0.
  const bool goes_by_ids = highest_id_ != kNoId && (highest_id_ > 0 || good_games_ == 1);
  return goes_by_ids && (wanted_ || first_bad_ > 0) ? take_by_id(file)
                                                    : take_by_place(file, on_note);
}

GameRecord GameChoice::take_by_id(const std::string& file) {
  if (by_id_) return *std::move(by_id_);
  throw InputError("{} has no game {}{}", file, wanted_.value_or(0),
                   good_games_ == games_
                       ? fmt::format(". Choose another --game, up to {}.", highest_id_)
                       : " that can be read. " + first_problem_);
}

GameRecord GameChoice::take_by_place(const std::string& file, const NoteListener& on_note) {
  const std::size_t place = wanted_.value_or(0);
  if (place >= games_) {
    throw InputError("{} has no game {}. Choose another --game, from 0 to {}.", file, place,
                     games_ - 1);
  }
  if (!by_place_.record && games_ > 1) {
    throw InputError("--game {} cannot be read. Counting from 1, it is {}", place,
                     by_place_.problem);
  }
  if (first_bad_ < place) {
    on_note("a game before this one cannot be read, so check that it is the one you mean: " +
            first_problem_);
  }
  return std::move(by_place_.good_record());
}

}  // namespace amazons::host
