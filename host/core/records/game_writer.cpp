#include "core/records/game_writer.hpp"

#include "core/base/text.hpp"
#include "core/game/tags.hpp"
#include "core/records/game_reader.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostLossesListed = 20;

// A game can be within the limits in one format and past them in another. Only a long one can.
bool can_be_read_again(const std::string& game) try {
  if (game.size() > kMostValues) parse_games(game, "");
  return true;
} catch (const InputError&) {
  return false;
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
  if (!can_be_read_again(game)) {
    notes_.insert(fmt::format(
        "as {}, a game is over the limits for reading it again. Keep the file that it came from.",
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

void list_losses_outside_json(const GameRecord& record, Losses& losses) {
  if (record.cpu.white || record.cpu.black) losses.emplace_back("CPU times");
  if (record.revision > 0) losses.emplace_back("a journal's revisions");
  if (record.clock) losses.emplace_back("the board's clock");
  if (!record.tree.annotation(kRoot).preface.empty()) losses.emplace_back("a preface of the start");
  const std::string line = record.names.white + record.names.black + record.event +
                           (record.outcome ? record.outcome->detail.text() : "");
  if (excerpt(line, line.size()) != line)
    losses.emplace_back("tabs and line ends in a name, an event or a result's detail");
}

void sort_by_name(GameRecord& record) {
  const auto sort = [](std::vector<Tag>& tags) {
    if (!std::ranges::is_sorted(tags, {}, &Tag::name))
      std::ranges::stable_sort(tags, {}, &Tag::name);
  };
  sort(record.tags);
  for (Annotation& annotation : record.tree.annotations()) sort(annotation.markup);
}

}  // namespace amazons::host
