#include "support/records.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/records/formats/pgn.hpp"
#include "core/records/formats/sgf.hpp"
#include "core/records/game_reader.hpp"
#include "support/checks.hpp"

namespace amazons::test {
namespace {

using namespace host;

GameRecord full_record() {
  GameRecord record{.id = 7,
                    .names = {"Zoë", "b\"\\"},
                    .outcome = Outcome{Side::black, Reason::time, {"late\nagain"}},
                    .cpu = {Milliseconds(5), Milliseconds(6)},
                    .round = 1,
                    .revision = 3};
  for (const char* move : {"d1-d7/g7", "g10-g8/e8", "a4-a5/a6"}) record.add_move(move_of(move));
  record.tree.main_note(1) = {Milliseconds(98), Score{35}};
  record.tree.main_note(2) = {Milliseconds(1500), Score{-4, true}};
  return record;
}

TEST_CASE("a game's JSON is frozen") {
  CHECK(
      to_json_line(full_record()) ==
      R"({"id":7,"white":"Zoë","black":"b\"\\","start":"3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w",)"
      R"("moves":["d1-d7/g7","g10-g8/e8","a4-a5/a6"],"winner":"black","reason":"time",)"
      R"("detail":"late\nagain","times_ms":[null,98,1500],"scores":[null,{"cp":35},{"mate":-4}],)"
      R"("white_cpu_ms":5,"black_cpu_ms":6,"round":2,"revision":3})");
  CHECK(json_string("a\xff") == "\"a\xef\xbf\xbd\"");
}

TEST_CASE("a move whose time a stall has put below zero took none") {
  const auto games = parse_games(R"({"moves":["d1-d7/g7"],"times_ms":[-12]})", "f");
  CHECK(games.at(0).tree.main_note(0).time == Duration(0));
}

GameRecord sample_record(Random& random) {
  const auto chance = [&] { return random.below(2) == 0; };
  const auto name = [&] {
    const auto bytes = jumble(random, {"a", "\"", "\\", " ", "é", "先", "}", "]", ";", "1-0"});
    return excerpt(replace_all(utf8_only(bytes), "\uFFFD", ""));
  };
  GameRecord record{
      .id = chance() ? random.below(9999) : kNoId,
      .names = {"a" + name(), chance() ? "" : name() + "z"},
      .tree = GameTree(random.below(8) > 0 ? sample_game(random)
                                           : Game(sample_position(random, kMaxBoardSize))),
      .event = chance() ? "" : "e" + name(),
      .date = chance() ? "" : "2024-02-29"};
  for (std::size_t i = 0; i < record.length(); ++i) {
    MoveNote& note = record.tree.main_note(i);
    if (chance()) note.time = Milliseconds(random.below(100000));
    if (chance())
      note.score = Score{static_cast<std::int32_t>(random.next()) >> random.below(32), chance()};
  }
  if (chance()) {
    record.outcome = {kSides[random.below(2)],
                      static_cast<Reason>(random.below(kReasonNames.size() + 1)),
                      {chance() ? "" : "d" + name()}};
  }
  if (chance()) record.round = random.below(3);
  return record;
}

TEST_CASE("any records survive each format that is written") {
  Random random(14);
  for (int i = 0; i < 150; ++i) {
    const std::array records{sample_record(random), sample_record(random)};
    for (const auto write : {to_pgn, to_sgf, to_json_line}) {
      const std::string text = write(records[0]) + write(records[1]);
      INFO(text);
      const std::vector<GameRecord> read = parse_games(text, "f");
      REQUIRE(read.size() == 2);
      REQUIRE(to_json_line(read[0]) == to_json_line(records[0]));
      REQUIRE(to_json_line(read[1]) == to_json_line(records[1]));
    }
  }
}

TEST_CASE("JSON also keeps line ends, CPU times and the revision") {
  const std::string line = to_json_line(full_record());
  CHECK(to_json_line(parse_games(line, "f").at(0)) == line);
  CHECK(to_json_line(parse_games(replace_all(line, ":[", ": ["), "f").at(0)) == line);
}

TEST_CASE("JSON is read as one game, a list, a report or a journal") {
  const std::string game = R"({"moves":["d1-d7/g7"]})";
  const std::string twice = "10x10 d1-d7/g7|10x10 d1-d7/g7";
  CHECK(games_in("{\n\"start\": \"Q1q b\"\n}") == "Q1q b");
  CHECK(games_in("[ " + game + ",\n" + game + "]") == twice);
  CHECK(games_in(R"({"players":[],"games":[)" + game + "," + game + "]}") == twice);
  CHECK(games_in("{\"format\":\"amazons-journal\"}\r\n" + game + "\r\n\r\n" + game) == twice);
}

TEST_CASE("names in UTF-8 are kept, and moves are read in any encoding") {
  const std::string game = R"({"white":"Zoë 先手","moves":["d1-d7/g7"]})";
  const std::string journal = game + "\n" + game + "\n";
  CHECK(parse_games(game, "f").at(0).names.white == "Zoë 先手");
  CHECK(parse_games(journal, "f").at(1).names.white == "Zoë 先手");
  CHECK(parse_games("\xef\xbb\xbf" + journal, "f").at(0).names.white == "Zoë 先手");
  CHECK(games_in(replace_all(game, "ë", "\xeb")) == "10x10 d1-d7/g7");
  std::string utf16 = "\xff\xfe";
  for (const char c : ascii_only(journal)) utf16 += {c, '\0'};
  CHECK(games_in(utf16) == "10x10 d1-d7/g7|10x10 d1-d7/g7");
}

TEST_CASE("bad JSON is refused with the place and the cause") {
  CHECK(games_in("{\"moves\":[]}\n{\"moves\"") == Holding{"f, game 2, line 2: the JSON is broken"});
  CHECK(games_in("{\n\"moves\": [,]}") == Holding{"line 2: the JSON is broken"});
  CHECK(games_in(R"([{"moves":[]},{"moves":["a1-a2/a3"]}])") ==
        Holding{"f, game 2, line 1: move 1, a1-a2/a3, is illegal"});
  CHECK(games_in("{}") == Holding{R"(a game needs "moves")"});
  CHECK(games_in(R"({"moves":"d1-d7/g7"})") == Holding{R"("moves" must be a list)"});
  CHECK(games_in(R"({"moves":[1]})") == Holding{"move 1 must be text"});
  CHECK(games_in(R"({"moves":[],"id":-1})") == Holding{R"("id" must be a whole number)"});
  CHECK(games_in(R"({"moves":[],"winner":"red"})") == Holding{"must be white or black"});
  CHECK(games_in(R"({"moves":[],"winner":"white","reason":"luck"})") == Holding{"must be one of"});
  CHECK(games_in(R"({"games":[]})") == Holding{"f holds no position or game"});
}

TEST_CASE("a game line is read as people type it") {
  for (const std::string_view text :
       {"d1-d7/g7 g10-g8/e8", "1. d1-d7/g7 g10-g8/e8 1-0\n", "1.d1–d7,g7; g10–g8,e8;",
        "1 d1d7(g7) g10g8(e8)\r\n", "D1-D7xG7, G10-G8xE8", "d1 d7 g7 g10 g8 e8",
        "d1d7,d7g7 g10g8,g8e8", "\"d1-d7/g7\",\"g10-g8/e8\"",
        "position startpos moves d1-d7/g7 g10-g8/e8", "10x10 d1-d7/g7 g10-g8/e8 # a comment",
        "My wins/losses\n=====\n\nd1-d7/g7 g10-g8/e8", "10x10 openings, v2\nd1-d7/g7 g10-g8/e8",
        "fen 3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w - - 0 1 moves d1-d7/g7 g10-g8/e8"}) {
    INFO(text);
    CHECK(games_in(text) == "10x10 d1-d7/g7 g10-g8/e8");
  }
  CHECK(games_in("6x6\nQ1q b\nd1-d7/g7") == "6x6|Q1q b|10x10 d1-d7/g7");
}

TEST_CASE("a FEN that could be a move is told from a move that could be a FEN") {
  CHECK(games_in("q3/q3/Q3 w") == "q3/q3/Q3 w");
  CHECK(games_in("q1q1q1/6/Q1Q1Q1 b") == "q1q1q1/6/Q1Q1Q1 b");
  CHECK(games_in("3/3 w") == "3/3 w");
  const Position wide = parse_fen("q16/17/16Q w");
  for (const char* text : {"q1-q2/q3", "q1q2/q3", "1.q1-q2/q3"}) {
    CHECK(text_of(parse_games(text, "f", {.default_start = wide}).at(0).game().moves()) ==
          "q1-q2/q3");
  }
}

TEST_CASE("any game survives being typed as a line") {
  Random random(15);
  for (int i = 0; i < 300; ++i) {
    const Game game = i % 2 == 0 ? sample_game(random) : Game(sample_position(random, 4));
    const std::string line = to_fen(game.start()) + " " + text_of(game.moves());
    INFO(line);
    REQUIRE(parse_games(line, "f").at(0).game() == game);
  }
}

TEST_CASE("a mistyped line is reported, and never skipped as a title") {
  CHECK(games_in("d1-d7\nd1-d7/g7") ==
        Holding{"f, game 1, line 1: move 1, 'd1-d7', is not a move"});
  CHECK(games_in("d-d7/g7 g10-g8/e8\nd1-d7/g7") == Holding{"f, game 1, line 1: move 1, 'd-d7/g7'"});
  CHECK(games_in("1q2q1/q4q/6/6/Q4K/1Q2Q1 w") == Holding{"rank 2 has 'K'"});
  CHECK(games_in("1q2q1/q4q/6/6/Q4Q/1Q2Q1") == Holding{"the side to move"});
  CHECK(games_in("d1-d7/g7\nd1-d2/d3\n\ng10-g8/e8") ==
        Holding{"f, game 3, line 4: move 1, g10-g8/e8, is illegal"});
  CHECK(games_in("# nothing\n") == Holding{"f holds no position or game"});
}

TEST_CASE("a file of garbage gives games or an error that names it") {
  Random random(16);
  for (int i = 0; i < 2000; ++i) {
    const std::string text =
        jumble(random, {"{", "}", "[", "]", "\"moves\":", "\"games\":", "\"", ",", "\n", " ", "1.",
                        "d1-d7/g7", "Q1q w ", "fen ", "6x6 ", "#", "x"});
    INFO(printable(text));
    try {
      REQUIRE(!parse_games(text, "garbage.txt").empty());
    } catch (const InputError& error) {
      REQUIRE(std::string_view(error.what()).starts_with("garbage.txt"));
    }
  }
}

TEST_CASE("PGN has the tags, and each move's score and time") {
  GameRecord record = full_record();
  record.event = "Cup";
  CHECK(to_pgn(record) == R"([Event "Cup"]
[Site "?"]
[Date "????.??.??"]
[Round "2"]
[White "Zoë"]
[Black "b\"\\"]
[Result "0-1"]
[Variant "Amazons"]
[GameId "7"]
[Termination "time forfeit"]
[TerminationDetails "late again"]

1. d1-d7/g7 g10-g8/e8 {+0.35 0.098s} 2. a4-a5/a6 {-M4 1.500s} 0-1

)");
}

TEST_CASE("PGN states any other start, and numbers a first move by Black") {
  const std::string pgn = to_pgn(parse_games("Q3q b e1-d1/e1 a1-b1/a1", "f").at(0));
  CHECK(pgn == Holding{"[SetUp \"1\"]\n[FEN \"Q3q b\"]\n\n1... e1-d1/e1 2. a1-b1/a1 *\n"});
}

TEST_CASE("SGF states its setup and who moves") {
  CHECK(to_sgf(full_record()) ==
        R"sgf((;FF[4]GM[18]CA[UTF-8]SZ[10]RO[2]GN[7]PW[Zoë]PB[b"\\]RE[B+T]XR[time]XD[late again]
AW[ag][jg][dj][gj]AB[da][ga][ad][jd]PL[W]
;W[djddgd];B[gagcec]C[+0.35 0.098s];W[agafae]C[-M4 1.500s])
)sgf");
}

TEST_CASE("a long game's PGN is wrapped and loses no move") {
  Random random(17);
  GameRecord record;
  while (record.game().position().has_move())
    record.add_move(random_move(record.game().position(), random));

  const std::string pgn = to_pgn(record);
  for (std::string_view rest = pgn; !rest.empty();) CHECK(take_line(rest).size() < 80);
  const std::string moves = replace_all(pgn.substr(pgn.find("\n\n")), "\n", " ");
  CHECK(parse_games(moves, "f").at(0).game() == record.game());
}

}  // namespace
}  // namespace amazons::test
