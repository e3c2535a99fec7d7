#include "web/game_routes.hpp"

#include <algorithm>
#include <amazons/legality.hpp>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "records/game_file.hpp"
#include "records/game_json.hpp"
#include "web/table_json.hpp"

namespace amazons::host {

namespace {

using Request = const HttpRequest&;

constexpr std::int64_t kAnyNumber = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kLongestDelay = 10'000;
constexpr std::int64_t kLongestThought = 30'000;  // Well within a bot's default timeout.

std::size_t read_number(Request request, const std::string& name, std::size_t least,
                        std::size_t most) {
  return static_cast<std::size_t>(
      request.integer(name, static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)));
}

Side read_side(Request request) {
  if (const auto side = parse_side(request.text("side"))) return *side;
  throw InputError("side is '{}', but must be white or black.", excerpt(request.text("side")));
}

Square read_square(Request request, const std::string& name) {
  if (const auto square = parse_square(request.text(name))) return *square;
  throw InputError("{} is '{}', but must be a square like d1.", name, excerpt(request.text(name)));
}

Mode read_mode(Request request) {
  const auto* const found = std::ranges::find(kModeNames, request.text("mode"));
  if (found != kModeNames.end()) return static_cast<Mode>(found - kModeNames.begin());
  throw InputError("there is no mode '{}'. Reload the page.", excerpt(request.text("mode")));
}

std::optional<GameClock> read_clock(Request request) {
  Allowance allowance;
  if (request.has("clock")) allowance.set("tc", request.text("clock"), "the clock");
  return allowance.tc;
}

// Not read_board, which would also take a path.
Game read_start(Request request) {
  const std::string text(trim(ascii_only(request.body)));
  const auto named = named_start(text);
  return Game(named ? *named : read_fen(text));
}

std::vector<GameRecord> read_upload(Request request, const ReadingOptions& options = {}) {
  return parse_games(request.body, excerpt(request.text("name")), options);
}

std::string describe_upload(Request request) {
  std::vector<std::string> notes;
  const auto records =
      read_upload(request, {[&](const std::string& note) { notes.push_back(note); }});
  return games_json(records, notes);
}

[[noreturn]] void fail_stale() {
  throw Conflict("The game has changed meanwhile. Look at the board, and try again.");
}

// A bot may have moved since: an undo or a resignation still means the same.
void require_same_game(Request request, const Table& table) {
  if (request.integer("revision", 0, kAnyNumber) != table.revision()) fail_stale();
}

void require_same_position(Request request, const Table& table) {
  require_same_game(request, table);
  if (read_number(request, "ply", 0, kAnyNumber) != table.sheet().ply()) fail_stale();
}

// Up to the position that the request names.
Game read_game(Request request, const Table& table) {
  require_same_game(request, table);
  return table.sheet().game_at(read_number(request, "ply", 0, table.sheet().length()));
}

std::string list_arrows(Request request, const Table& table) {
  require_same_position(request, table);
  const Square from = read_square(request, "from");
  const Square to = read_square(request, "to");
  // An arrow can always go back, so this judges the step alone.
  if (const auto cause = why_illegal(table.sheet().position(), {from, to, from})) {
    throw InputError("{}-{} is illegal: {}.", to_string(from), to_string(to), *cause);
  }
  return arrows_json(table.sheet().position(), from, to);
}

std::string saved_game(const Table& table) {
  GameRecord record = table.sheet().record();
  if (record.id == kNoId) record.id = 0;
  for (const Side side : kSides) {
    std::string& name = record.names[side];
    if (name.empty()) name = table.seat(side).candidate().description().name;
  }
  return to_json_line(record) + '\n';
}

void add_questions(HttpServer& server, SharedTable& shared) {
  const auto question = [&](const std::string& path, std::string (*answer)(Request, const Table&)) {
    server.get(path, [&shared, answer](Request request) {
      return shared.read([&](const Table& table) { return answer(request, table); });
    });
  };
  question("/api/arrows", list_arrows);
  question("/api/save", [](Request, const Table& table) { return saved_game(table); });
  question("/api/earlier",
           [](Request, const Table& table) { return earlier_games_json(table.sheet()); });
  question("/api/position", [](Request request, const Table& table) {
    return position_json(read_game(request, table));
  });
  server.post("/api/read-fen", [](Request request) { return position_json(read_start(request)); });
  server.post("/api/read-file", describe_upload);
  server.stream("/api/events", [&shared](std::int64_t& seen, Milliseconds patience) {
    return shared.next_state(seen, patience);
  });
}

void add_commands(HttpServer& server, SharedTable& shared) {
  const auto command = [&](const std::string& path, void (*apply)(Request, Table&)) {
    server.post(path, [&shared, apply](Request request) {
      return shared.change([&](Table& table) { apply(request, table); });
    });
  };
  command("/api/move", [](Request request, Table& table) {
    require_same_position(request, table);
    table.play(
        {read_square(request, "from"), read_square(request, "to"), read_square(request, "arrow")});
  });
  command("/api/hint", [](Request request, Table& table) {
    require_same_position(request, table);
    table.ask_hint();
  });
  command("/api/resign", [](Request request, Table& table) {
    require_same_game(request, table);
    table.resign(read_side(request));
  });
  command("/api/undo", [](Request request, Table& table) {
    require_same_game(request, table);
    table.undo();
  });
  command("/api/redo", [](Request request, Table& table) {
    require_same_game(request, table);
    table.redo();
  });
  command("/api/play-on", [](Request request, Table& table) {
    require_same_game(request, table);
    table.play_on_from(read_number(request, "ply", 0, table.sheet().length()));
  });
  command("/api/seat", [](Request request, Table& table) {
    const auto& players = table.roster().all();
    table.give_seat(read_side(request),
                    players[read_number(request, "player", 0, players.size() - 1)]);
  });
  command("/api/mode", [](Request request, Table& table) { table.set_mode(read_mode(request)); });
  command("/api/tempo", [](Request request, Table& table) {
    table.set_tempo({Milliseconds(request.integer("delay", 0, kLongestDelay)),
                     Milliseconds(request.integer("think", 1, kLongestThought))});
  });
  command("/api/new", [](Request request, Table& table) {
    table.begin({.game = read_start(request)}, read_clock(request));
  });
  command("/api/restore", [](Request request, Table& table) {
    table.restore(read_number(request, "game", 1, kAnyNumber));
  });
  server.post("/api/load", [&shared](Request request) {
    const auto records = read_upload(request);  // A long file must not hold up the table.
    const GameRecord& record = records[read_number(request, "game", 1, records.size()) - 1];
    return shared.change([&](Table& table) { table.begin(record, std::nullopt); });
  });
}

// They are POSTs since they set an engine to work, which a link from another site must not do.
void add_studies(HttpServer& server, SharedTable& shared, Study& study) {
  server.post("/api/analyse", [&shared, &study](Request request) {
    const Game game = shared.read([&](const Table& table) { return read_game(request, table); });
    return study.analyse(game, request.integer("tab", 0, kAnyNumber));
  });
  server.post("/api/review", [&shared, &study](Request) {
    return study.review(
        shared.read([](const Table& table) { return table.sheet().line().record.game; }));
  });
}

}  // namespace

void add_game_routes(HttpServer& server, SharedTable& shared, Study& study) {
  add_questions(server, shared);
  add_commands(server, shared);
  add_studies(server, shared, study);
}

}  // namespace amazons::host
