// Turning to another game: a new one, one from a file, or one from the library.
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/base/json.hpp"
#include "core/records/game_reader.hpp"
#include "os/decoding.hpp"
#include "os/interrupt.hpp"
#include "server/tables/game_download.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_json.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kMostGamesOfUpload = 1000;
constexpr std::size_t kGamesOfPage = 50;

// Not read_board, which would also take a path.
Game read_start(const HttpRequest& request) {
  const std::string text(trim(ascii_only(request.body)));
  const auto named = named_start(text);
  return Game(named ? *named : read_fen(text));
}

// One game at a time, since all of them can take many times the file's size. A bad one keeps its
// number.
void for_each_uploaded(const HttpRequest& request, const NoteListener& on_note,
                       const std::function<void(std::size_t, ListedGame)>& visit) {
  const std::string name = excerpt(request.text("name"));
  std::size_t count = 0;
  const auto meet = [&](ListedGame game) {
    if (++count > kMostGamesOfUpload) {
      throw Refusal(400, fmt::format("{} has over {} games, which is the limit. Split the file, or "
                                     "load it into the explorer.",
                                     name, kMostGamesOfUpload));
    }
    visit(count, std::move(game));
  };
  std::istringstream bytes(request.body);
  for_each_game(bytes, name,
                {.on_note = on_note,
                 .wants_names = true,
                 .on_bad_game = [&](const std::string& problem) { meet({.problem = problem}); },
                 .decode = decode_to_utf8},
                [&](GameRecord&& record) { meet({std::move(record)}); });
}

std::string describe_upload(const HttpRequest& request) {
  nlohmann::json answer{{"games", nlohmann::json::array()}, {"notes", nlohmann::json::array()}};
  for_each_uploaded(
      request, [&](const std::string& note) { answer["notes"].push_back(note); },
      [&](std::size_t number, const ListedGame& game) {
        answer["games"].push_back(game.record ? summarise(*game.record)
                                              : nlohmann::json{{"problem", game.problem}});
        answer["games"].back()["number"] = number;
      });
  return json_text(answer);
}

GameRecord uploaded_game(const HttpRequest& request) {
  const std::size_t wanted = request.count("number", kMostGamesOfUpload);
  ListedGame chosen{.problem = fmt::format("The file has no game {}. Choose another.", wanted)};
  for_each_uploaded(request, ignore_note, [&](std::size_t number, ListedGame game) {
    if (number == wanted) chosen = std::move(game);
  });
  return std::move(chosen.good_record());
}

// The request's `game`, if it has one, is the one that the tab turns away from.
std::string game_left(const HttpRequest& request) {
  return request.has("game") ? request.text("game") : "";
}

std::string turn_to(Tables& tables, const HttpRequest& request, const std::string& id) {
  std::string state = tables.open(id, request.caller)->use([](LiveTable& live) {
    return state_json(live, Role::owner);
  });
  tables.make_current(id);
  if (id != game_left(request)) tables.leave(game_left(request));
  return state;
}

// The players stay seated, unless the record names others.
std::string begin_game(Tables& tables, const HttpRequest& request, const GameRecord& record) {
  const StoredGame before = tables.setting_of(game_left(request));
  const std::string id =
      tables.create({.record = record,
                     .seated = occupants_named_in(record, tables.house().menu, before.seated),
                     .is_blank = record.length() == 0 && record.tree.is_plain() &&
                                 name_of_start(record.game().start())},
                    before.state.value_or(TableState()).tempo);
  return turn_to(tables, request, id);
}

// `next` is the `skip` of the following page, or 0 after the last.
std::string list_library(const Library& library, const HttpRequest& request) {
  const std::string words = request.has("search") ? request.text("search") : "";
  const std::size_t most = request.has("most") ? request.count("most", kGamesOfPage) : kGamesOfPage;
  nlohmann::json games = nlohmann::json::array();
  std::size_t next = request.has("skip") ? request.count("skip") : 0;
  bool has_more = false;
  library.for_each(next, [&](const LibraryEntry& entry) {
    throw_if_interrupted();
    const bool is_wanted = entry.record ? matches(*entry.record, words) &&
                                              !(request.has("unfinished") && entry.record->outcome)
                                        : words.empty() && !request.has("unfinished");
    has_more = is_wanted && games.size() == most;
    if (has_more) return false;
    ++next;
    if (!is_wanted) return true;
    games.push_back(entry.record ? summarise(*entry.record)
                                 : nlohmann::json{{"problem", entry.problem}});
    games.back()["id"] = entry.id;
    games.back()["ageMs"] = whole_ms(entry.age);
    return true;
  });
  return json_text({{"games", games}, {"next", has_more ? next : 0}});
}

}  // namespace

void add_library_routes(Routes& routes, Tables& tables) {
  const auto add = [&](const std::string& name, std::string (*answer)(Tables&, const HttpRequest&),
                       std::size_t largest_body = kLargestUsualBody) {
    routes[name] = {
        Access::owner,
        [&tables, answer](const HttpRequest& request) { return answer(tables, request); },
        largest_body};
  };
  add("POST /api/open", [](Tables& all, const HttpRequest& request) {
    return turn_to(all, request, request.has("id") ? request.text("id") : all.current());
  });
  add("POST /api/new", [](Tables& all, const HttpRequest& request) {
    GameRecord record{.tree = GameTree(read_start(request))};
    if (request.has("clock")) record.clock = {request.text("clock")};
    return begin_game(all, request, record);
  });
  add("POST /api/again", [](Tables& all, const HttpRequest& request) {
    const GameRecord last =
        table_named_in(all, request)->use([](LiveTable& live) { return live.table().record(); });
    GameRecord record{.tree = GameTree(Game(last.game().start()))};
    if (last.clock) record.clock = {last.clock->tc};
    return begin_game(all, request, record);
  });
  add("POST /api/read-fen",
      [](Tables&, const HttpRequest& request) { return position_json(read_start(request)); });
  add(
      "POST /api/read-file",
      [](Tables&, const HttpRequest& request) { return describe_upload(request); }, kLargestUpload);
  add(
      "POST /api/load",
      [](Tables& all, const HttpRequest& request) {
        return begin_game(all, request, uploaded_game(request));
      },
      kLargestUpload);
  add("GET /api/library", [](Tables& all, const HttpRequest& request) {
    return list_library(all.house().library, request);
  });
  routes["GET /api/download"] = {
      Access::owner, [&tables](const HttpRequest& request) {
        return game_download(tables.house().library.read(request.text("id")).record, request);
      }};
  add("POST /api/delete", [](Tables& all, const HttpRequest& request) {
    all.remove(request.text("id"));
    return std::string("{}");
  });
}

}  // namespace amazons::host
