#include "runner/journal/journal_files.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/journal/header.hpp"

namespace amazons::host {

namespace {

using nlohmann::json;

constexpr std::string_view kWayOut =
    "Mend the line or delete it; a deleted game is played again by 'resume'.";

struct Line {
  const fs::path& file;
  std::uint64_t offset;
  std::string_view text;
  bool first;  // Of its file.

  // Spares the search for headers from parsing every game.
  bool is_header() const { return first || text.find(R"("format")") < 20; }
};

// visit(Line) for each line of each journal. An error from it is given the line's place.
template <class Visit>
void for_each_line(const fs::path& folder, Visit visit) {
  for (const fs::path& path : entries_of(folder)) {
    if (path.extension() != ".jsonl" || path.filename().string().starts_with('.')) continue;
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError("{} cannot be read. Check its permissions.", shown(path));
    std::uint64_t offset = 0;
    bool first = true;
    std::string text;
    for (std::size_t number = 1; std::getline(file, text); ++number, offset += text.size() + 1) {
      const bool torn = file.eof() && !json::accept(text);
      if (torn || trim(text).empty()) continue;
      try {
        visit(Line{path, offset, text, std::exchange(first, false)});
      } catch (const InputError& error) {
        throw InputError("{}, line {}: {}", shown(path), number, error.what());
      } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError("{}, line {}: it is damaged ({}). {}", shown(path), number,
                         excerpt(cause.substr(cause.find(' ') + 1), 160),
                         offset == 0 ? "A journal is UTF-8, and begins with its header." : kWayOut);
      }
    }
  }
}

}  // namespace

GameLoader::GameLoader(Run& run) : run_(run) {
  const auto& entries = run.plan().entries;
  for (std::size_t i = 0; i < entries.size(); ++i) entries_[entries[i].name] = i;
}

void GameLoader::add(const json& object, const fs::path& file, std::uint64_t offset) {
  const GameRecord game = record_from_json(object);
  if (!game.outcome || game.id == kNoId) throw InputError("the game has no id or no winner.");
  BySide<std::size_t> entries;
  for (const Side side : kSides) {
    const auto found = entries_.find(game.names[side]);
    if (found == entries_.end()) {
      throw InputError("'{}' is not a player of this run.", excerpt(game.names[side]));
    }
    entries[side] = found->second;
  }
  for (const Side side : kSides) {
    const Entry& entry = run_.plan().entries[entries[side]];
    if (entry.dropped || game.revision < entry.since) return;
  }
  // A round's games are written only once the round before is complete.
  while (game.id >= run_.schedule().size()) {
    if (run_.advance()) continue;
    throw InputError("game {} is not in the schedule, or one of an earlier round is missing.",
                     game.id);
  }
  const ScheduledGame scheduled = run_.schedule().at(game.id);
  if (scheduled.entries.white != entries.white || scheduled.entries.black != entries.black) {
    throw InputError("game {} should be between other players.", game.id);
  }
  if (const Result* const earlier = run_.results().find(game.id)) {
    throw InputError("game {} is already recorded, in {}.", game.id, shown(run_.file_of(*earlier)));
  }
  run_.add(game, entries, file, offset);
}

std::optional<Plan> find_plan(const fs::path& folder) {
  std::optional<Plan> latest;
  for_each_line(folder, [&](const Line& line) {
    if (!line.is_header()) return;
    Plan plan = plan_from_header(json::parse(line.text));
    if (most_games_of(plan) > kMostGames) throw InputError("the run has too many games.");
    if (latest && plan.id != latest->id) {
      throw InputError(
          "this is another run than the folder's other journals. Move one of them away.");
    }
    if (!latest || plan.revision > latest->revision) latest = std::move(plan);
  });
  return latest;
}

Plan read_plan(const fs::path& folder) {
  if (auto plan = find_plan(folder)) return *std::move(plan);
  throw InputError("{} {}. Name the folder that holds a run's .jsonl journal.", shown(folder),
                   is_folder(folder) ? "holds no run" : "is not a folder");
}

Run read_run(const fs::path& folder, const Plan& plan) {
  Run run(folder, plan);
  GameLoader loader(run);
  for_each_line(folder, [&](const Line& line) {
    if (line.is_header()) return;
    const json object = json::parse(line.text);
    try {
      loader.add(object, line.file, line.offset);
    } catch (const InputError& error) {
      throw InputError("{} {}", error.what(), kWayOut);
    }
  });
  run.advance();
  return run;
}

std::string_view GameFetcher::line(const Result& result) {
  std::ifstream& file = files_[result.file];
  if (!file.is_open()) file.open(run_.file_of(result), std::ios::binary);
  file.clear();
  if (!std::getline(file.seekg(static_cast<std::streamoff>(result.offset)), line_)) {
    throw std::runtime_error(shown(run_.file_of(result)) + " has been cut or removed.");
  }
  return trim(line_);
}

GameRecord GameFetcher::record(const Result& result) {
  return record_from_json(json::parse(line(result)));
}

}  // namespace amazons::host
