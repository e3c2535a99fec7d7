#include "server/tables/library.hpp"

#include <algorithm>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "os/decoding.hpp"
#include "os/system.hpp"
#include "server/http/route.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kDigitsOfGameId = 12;
constexpr std::size_t kLargestFileOfGame = 32 * kLargestGameOnBoard;  // With its former main lines.
constexpr std::chrono::days kLifeOfBlankGame{7};

bool is_game_id(std::string_view text) {
  return text.size() == kDigitsOfGameId &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

[[noreturn]] void fail_no_game() {
  throw Refusal(404, "There is no such game. It may have been deleted.");
}

std::string file_name_of_game(const std::string& id) {
  if (!is_game_id(id)) fail_no_game();
  return id + ".json";
}

// The latest first.
std::vector<std::pair<Duration, std::string>> ages_of_games(const fs::path& folder) {
  std::vector<std::pair<Duration, std::string>> games;
  const auto now = fs::file_time_type::clock::now();
  for_each_entry(folder, [&](const fs::path& file) {
    if (file.extension() != ".json" || !is_game_id(file.stem().string())) return;
    std::error_code gone;
    const auto written = fs::last_write_time(file, gone);
    if (!gone) games.emplace_back(now - written, file.stem().string());
  });
  std::ranges::sort(games);
  return games;
}

}  // namespace

Library::Library(const fs::path& folder, ChangeListener on_change)
    : games_(folder / "games"), blank_(folder / "blank-games"), on_change_(std::move(on_change)) {
  fs::create_directories(games_);
  std::error_code ignored;
  for (const auto& [age, id] : ages_of_games(blank_)) {
    const fs::path file = blank_ / file_name_of_game(id);
    if (age > kLifeOfBlankGame && fs::remove(file, ignored)) on_change_(file);
  }
}

std::string Library::make_id() { return random_digits(kDigitsOfGameId); }

FolderLock Library::lock(const std::string& id) const {
  const auto refuse = [] {
    throw Conflict(
        "That game is open in another server of yours. Go on with it there, or stop that server.");
  };
  return FolderLock(games_, refuse, '-' + file_name_of_game(id) + ".lock");
}

StoredGame Library::read(const std::string& id) const {
  const std::string name = file_name_of_game(id);
  const fs::path file = is_file(games_ / name) ? games_ / name : blank_ / name;
  if (!is_file(file)) fail_no_game();
  const std::string text = read_file(file, kLargestFileOfGame);
  try {
    StoredGame game = parse_stored_game(text);
    game.is_blank = file.parent_path() == blank_;
    return game;
  } catch (const InputError& error) {
    throw InputError("The game in {} cannot be opened: {}", name, error.what());
  }
}

Duration Library::age(const std::string& id) const {
  return fs::file_time_type::clock::now() - fs::last_write_time(games_ / file_name_of_game(id));
}

void Library::write(const std::string& id, std::string_view line, bool is_blank) const {
  const std::string name = file_name_of_game(id);
  const fs::path file = (is_blank && !is_file(games_ / name) ? blank_ : games_) / name;
  write_file(file, std::string(line) + '\n');
  on_change_(file);
}

void Library::add_once(std::string_view name, std::string_view line) const {
  Digest digest;
  digest.add(name);
  const std::string id = digest.text().substr(0, kDigitsOfGameId);
  if (!is_file(games_ / file_name_of_game(id))) write(id, line, false);
}

void Library::remove(const std::string& id) const {
  const std::string name = file_name_of_game(id);
  for (const fs::path& file : {blank_ / name, games_ / name}) {
    if (fs::remove(file)) on_change_(file);
  }
}

void Library::for_each(std::size_t skip,
                       const std::function<bool(const LibraryEntry&)>& visit) const {
  const auto games = ages_of_games(games_);
  for (std::size_t i = skip; i < games.size(); ++i) {
    LibraryEntry entry{games[i].second, games[i].first};
    try {
      entry.record = read(entry.id).record;
    } catch (const InputError& error) {
      entry.problem = error.what();
    } catch (const Refusal&) {
      continue;  // It has just been deleted.
    }
    if (!visit(entry)) return;
  }
}

bool matches(const GameRecord& record, std::string_view words) {
  const Position& start = record.game().start();
  std::string text =
      fmt::format("{0} {1} {2} {3} {4}x{5} {4}×{5} ", record.names.white, record.names.black,
                  record.event, record.date, start.width(), start.height());
  text += record.outcome ? fmt::format("{} won {}", to_string(record.outcome->winner),
                                       name_of(record.outcome->reason))
                         : "unfinished";
  for (const Tag& tag : record.tags) (text += ' ') += tag.value;
  for (const NodeId node :
       record.tree.is_plain() ? std::vector<NodeId>() : record.tree.all_nodes()) {
    const Annotation& annotation = record.tree.annotation(node);
    (text += ' ').append(annotation.preface).append(" ").append(annotation.comment);
  }
  text = folded(utf8_only(text));
  const std::string wanted = folded(utf8_only(words));
  for (std::string_view rest = trim(wanted); !rest.empty();) {
    if (text.find(take_word(rest)) == std::string::npos) return false;
  }
  return true;
}

}  // namespace amazons::host
