#include "server/board/board_routes.hpp"

#include <algorithm>
#include <amazons/legality.hpp>
#include <limits>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/records/game_reader.hpp"
#include "server/board/board_json.hpp"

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

// Not read_board, which would also take a path.
Game read_start(Request request) {
  const std::string text(trim(ascii_only(request.body)));
  const auto named = named_start(text);
  return Game(named ? *named : read_fen(text));
}

std::vector<ListedGame> read_upload(Request request, const ReadOptions& options = {}) {
  return list_games(request.body, excerpt(request.text("name")), options);
}

std::string describe_upload(Request request) {
  std::vector<std::string> notes;
  const auto games =
      read_upload(request, {[&](const std::string& note) { notes.push_back(note); }});
  return games_json(games, notes);
}

[[noreturn]] void fail_stale() {
  throw Conflict("The game has changed meanwhile. Look at the board, and try again.");
}

// A bot may have moved since: an undo or a resignation still means the same.
void require_same_game(Request request, const Board& board) {
  if (request.integer("revision", 0, kAnyNumber) != board.revision()) fail_stale();
}

void require_same_position(Request request, const Board& board) {
  require_same_game(request, board);
  if (read_number(request, "ply", 0, kAnyNumber) != board.history().ply()) fail_stale();
}

// Up to the position that the request names: the board's game to a ply, and then any side line.
Game read_game(Request request, const Board& board) {
  require_same_game(request, board);
  Game game = board.history().line().session.game().first_moves(
      read_number(request, "ply", 0, board.history().length()));
  if (!request.has("line")) return game;
  for (std::string_view line = trim(request.text("line")); !line.empty();) {
    game.play_checked(take_word(line));
  }
  return game;
}

std::string list_arrows(Request request, const Board& board) {
  const Position position = read_game(request, board).position();
  const Square from = read_square(request, "from");
  const Square to = read_square(request, "to");
  // An arrow can always go back, so this judges the step alone.
  if (const auto cause = why_illegal(position, {from, to, from})) {
    throw InputError("{}-{} is illegal: {}.", to_string(from), to_string(to), *cause);
  }
  return arrows_json(position, from, to);
}

std::string saved_game(const Board& board) {
  GameRecord record = board.record();
  if (record.id == kNoId) record.id = 0;
  return to_json_line(record) + '\n';
}

void add_queries(HttpServer& server, SharedBoard& shared) {
  const auto query = [&](const std::string& path, std::string (*answer)(Request, const Board&)) {
    server.get(path, [&shared, answer](Request request) {
      return shared.read([&](const Board& board) { return answer(request, board); });
    });
  };
  query("/api/arrows", list_arrows);
  query("/api/save", [](Request, const Board& board) { return saved_game(board); });
  query("/api/earlier",
        [](Request, const Board& board) { return earlier_games_json(board.history()); });
  query("/api/position", [](Request request, const Board& board) {
    return position_json(read_game(request, board));
  });
  server.post("/api/read-fen", [](Request request) { return position_json(read_start(request)); });
  server.post("/api/read-file", describe_upload);
  server.stream("/api/events", [&shared](std::int64_t& seen, Milliseconds timeout) {
    return shared.next_state(seen, timeout);
  });
}

void add_commands(HttpServer& server, SharedBoard& shared) {
  const auto command = [&](const std::string& path, void (*apply)(Request, Board&)) {
    server.post(path, [&shared, apply](Request request) {
      return shared.change([&](Board& board) { apply(request, board); });
    });
  };
  command("/api/move", [](Request request, Board& board) {
    require_same_position(request, board);
    board.play(
        {read_square(request, "from"), read_square(request, "to"), read_square(request, "arrow")});
  });
  command("/api/hint", [](Request request, Board& board) {
    require_same_position(request, board);
    board.ask_hint();
  });
  command("/api/resign", [](Request request, Board& board) {
    require_same_game(request, board);
    board.resign(read_side(request));
  });
  command("/api/undo", [](Request request, Board& board) {
    require_same_game(request, board);
    board.undo();
  });
  command("/api/redo", [](Request request, Board& board) {
    require_same_game(request, board);
    board.redo();
  });
  command("/api/play-on",
          [](Request request, Board& board) { board.play_on_from(read_game(request, board)); });
  command("/api/seat", [](Request request, Board& board) {
    const auto& players = board.menu().all();
    board.give_seat(read_side(request),
                    players[read_number(request, "player", 0, players.size() - 1)]);
  });
  command("/api/mode", [](Request request, Board& board) { board.set_mode(read_mode(request)); });
  command("/api/tempo", [](Request request, Board& board) {
    board.set_tempo({Milliseconds(request.integer("delay", 0, kLongestDelay)),
                     Milliseconds(request.integer("think", 1, kLongestThought))});
  });
  command("/api/new", [](Request request, Board& board) {
    GameRecord record{.tree = GameTree(read_start(request))};
    if (request.has("clock")) record.clock = {request.text("clock")};
    board.begin(record);
  });
  command("/api/again", [](Request request, Board& board) {
    require_same_game(request, board);
    board.begin_again();
  });
  command("/api/restore", [](Request request, Board& board) {
    board.restore(read_number(request, "game", 1, kAnyNumber));
  });
  server.post("/api/load", [&shared](Request request) {
    auto games = read_upload(request);  // A long file must not hold up the board.
    const GameRecord& record =
        games[read_number(request, "game", 1, games.size()) - 1].good_record();
    return shared.change([&](Board& board) { board.begin(record); });
  });
}

// They are POSTs since they set an engine to work, which a link from another site must not do.
void add_analysis_routes(HttpServer& server, SharedBoard& shared, AnalysisService& analysis) {
  server.post("/api/analyse", [&shared, &analysis](Request request) {
    const Game game = shared.read([&](const Board& board) { return read_game(request, board); });
    return analysis.analyse(game, request.integer("tab", 0, kAnyNumber));
  });
  server.post("/api/review", [&shared, &analysis](Request) {
    return analysis.review(
        shared.read([](const Board& board) { return board.history().line().session.game(); }));
  });
}

}  // namespace

void add_board_routes(HttpServer& server, SharedBoard& shared, AnalysisService& analysis) {
  add_queries(server, shared);
  add_commands(server, shared);
  add_analysis_routes(server, shared, analysis);
}

}  // namespace amazons::host
