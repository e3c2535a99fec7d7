#include "core/records/game_writer.hpp"

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/text_window.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostLossesListed = 20;

// A game can be within the limits in one format and past them in another. Each value but a move
// has one of these signs.
bool may_be_unreadable(std::string_view game, const GameRecord& record) {
  const auto is_sign = [](char c) {
    return std::string_view(",[{()$").find(c) != std::string_view::npos;
  };
  return game.size() >= kLargestGame || record.tags.size() > kMostTags ||
         (game.size() > kMostValues &&
          record.tree.size() + std::ranges::count_if(game, is_sign) > kMostValues);
}

}  // namespace

void GameWriter::add(const GameRecord& record) {
  const std::string game = format_.write(record);
  text_.append(games_++ == 0 ? "" : format_.between).append(game);

  Losses losses;
  if (format_.list_losses != nullptr) format_.list_losses(record, losses);
  for (std::string& loss : losses) {
    if (losses_.size() < kMostLossesListed) losses_.insert(std::move(loss));
  }
  const std::vector<Tag> kept = tags_to_write(record);
  auto next_kept = kept.begin();
  for (const Tag& tag : record.tags) {
    if (next_kept != kept.end() && *next_kept == tag) {
      ++next_kept;
    } else {
      notes_.insert(
          fmt::format("a tag {} disagrees with its game, and is left out.", lower(tag.name)));
    }
  }
  if (may_be_unreadable(game, record)) {
    notes_.insert(
        fmt::format("as {}, a game may be over the limits for reading it again. Keep the file that "
                    "it came from.",
                    format_.name));
  }
}

std::string& GameWriter::finish(const NoteListener& on_note) {
  if (!losses_.empty()) {
    on_note(fmt::format("{} cannot hold {}. To keep that too, write json.", format_.name,
                        one_of({losses_.begin(), losses_.end()})));
  }
  for (const std::string& note : notes_) on_note(note);
  return text_.append(format_.after);
}

}  // namespace amazons::host
