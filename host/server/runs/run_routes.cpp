#include "server/runs/run_routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/journal/header.hpp"
#include "report/descriptions.hpp"
#include "runner/now_playing.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostGamesAtOnce = 100;

GameFilter read_filter(const HttpRequest& request) {
  GameFilter filter{.forfeits = request.has("forfeits")};
  if (request.has("player")) filter.player = request.count("player", kMostEntries);
  if (request.has("opponent")) filter.opponent = request.count("opponent", kMostEntries);
  return filter;
}

// From the first header: finding a later one means reading the whole journal.
std::string describe_beginning(const fs::path& journal) try {
  std::ifstream file(journal, std::ios::binary);
  std::string header;
  std::getline(file, header);
  return describe_plan(plan_from_header(parse_json(header)));
} catch (const std::exception&) {
  return "Its journal cannot be read";
}

std::string listing_json(const ListedRun& run) {
  const std::vector<fs::path> journals = journals_in(run.folder);
  auto age = fs::file_time_type::duration::max();
  for (const fs::path& journal : journals) {
    std::error_code gone;
    const auto written = fs::last_write_time(journal, gone);
    if (!gone) age = std::min(age, fs::file_time_type::clock::now() - written);
  }
  return fmt::format(R"({{"name":{},"page":"{}","description":{},"running":{},"ageMs":{}}})",
                     json_string(run.name), page_of(run),
                     json_string(describe_beginning(journals.empty() ? "" : journals.front())),
                     is_being_played(run.folder),
                     std::chrono::duration_cast<Milliseconds>(age).count());
}

std::string playing_json(const fs::path& folder) {
  std::vector<std::string> lines;
  for (const GameRecord& game : games_in_progress(folder)) lines.push_back(to_json_line(game));
  return fmt::format(R"({{"running":{},"games":[{}]}})", is_being_played(folder), join(lines, ","));
}

}  // namespace

void add_run_routes(Routes& routes, RunList& runs) {
  routes["GET /api/runs"] = {Access::owner, [&runs](const HttpRequest&) {
                               std::vector<std::string> lines;
                               for (const ListedRun& run : runs.list())
                                 lines.push_back(listing_json(run));
                               return fmt::format("[{}]", join(lines, ","));
                             }};
  const auto about_run = [&](const std::string& topic,
                             std::string (*answer)(const HttpRequest&, LiveRun&)) {
    routes["GET /api/run/" + topic] = {Access::owner, [&runs, answer](const HttpRequest& request) {
                                         return answer(request, *runs.open(request.text("run")));
                                       }};
  };
  about_run("news", [](const HttpRequest& request, LiveRun& run) {
    return run.news(request.text("seen"));
  });
  about_run("games", [](const HttpRequest& request, LiveRun& run) {
    std::optional<std::size_t> with_game;
    if (request.has("with")) with_game = request.count("with", kMostGames);
    return run.games(read_filter(request), request.count("skip", kMostGames),
                     request.count("most", kMostGamesAtOnce), with_game);
  });
  about_run("game", [](const HttpRequest& request, LiveRun& run) {
    return run.game(request.count("id", kMostGames));
  });
  about_run("playing", [](const HttpRequest&, LiveRun& run) { return playing_json(run.folder()); });
}

std::string page_of(const ListedRun& run) { return "run.html?run=" + percent_encoded(run.name); }

}  // namespace amazons::host
