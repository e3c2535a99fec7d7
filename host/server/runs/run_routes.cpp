#include "server/runs/run_routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/journal/header.hpp"
#include "report/terminal/text_report.hpp"
#include "runner/now_playing.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostGamesAtOnce = 100;

std::size_t read_up_to(const HttpRequest& request, const std::string& name, std::size_t most) {
  return static_cast<std::size_t>(request.integer(name, 0, static_cast<std::int64_t>(most)));
}

GameFilter read_filter(const HttpRequest& request) {
  GameFilter filter{.forfeits = request.has("forfeits")};
  if (request.has("player")) filter.player = read_up_to(request, "player", kMostEntries);
  if (request.has("opponent")) filter.opponent = read_up_to(request, "opponent", kMostEntries);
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

void add_run_routes(HttpServer& server, RunList& runs) {
  server.get("/api/runs", [&runs](const HttpRequest&) {
    std::vector<std::string> lines;
    for (const ListedRun& run : runs.list()) lines.push_back(listing_json(run));
    return fmt::format("[{}]", join(lines, ","));
  });
  const auto about_run = [&](const std::string& topic,
                             std::string (*answer)(const HttpRequest&, LiveRun&)) {
    server.get("/api/run/" + topic, [&runs, answer](const HttpRequest& request) {
      return answer(request, *runs.open(request.text("run")));
    });
  };
  about_run("news", [](const HttpRequest& request, LiveRun& run) {
    return run.news(request.text("seen"));
  });
  about_run("games", [](const HttpRequest& request, LiveRun& run) {
    std::optional<std::size_t> with_game;
    if (request.has("with")) with_game = read_up_to(request, "with", kMostGames);
    return run.games(read_filter(request), read_up_to(request, "skip", kMostGames),
                     read_up_to(request, "most", kMostGamesAtOnce), with_game);
  });
  about_run("game", [](const HttpRequest& request, LiveRun& run) {
    return run.game(read_up_to(request, "id", kMostGames));
  });
  about_run("playing", [](const HttpRequest&, LiveRun& run) { return playing_json(run.folder()); });
}

std::string page_of(const ListedRun& run) {
  std::string page = "run.html?run=";
  for (const char c : run.name) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || c == '-' || c == '_';
    page += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return page;
}

}  // namespace amazons::host
