#include "core/base/text.hpp"
#include "core/records/formats/legacy.hpp"
#include "core/records/text_window.hpp"
#include "support/checks.hpp"
#include "support/records.hpp"

namespace amazons::test {
namespace {

using namespace host;

const std::string kTwoMoves = "10x10 d1-d7/g7 g10-g8/e8";
const std::string kFourMoves = kTwoMoves + " a4-a5/a6 j7-j5/h3";

TEST_CASE("a list of moves may run over lines, in any notation") {
  for (const std::string_view text :
       {"d1-d7/g7\ng10-g8/e8\na4-a5/a6\nj7-j5/h3", "1. d1-d7/g7 g10-g8/e8\n2. a4-a5/a6 j7-j5/h3",
        "1. D1-D7xG7\n\n2. G10-G8xE8\n\n3. A4-A5xA6\n\n4. J7-J5xH3\n\n0-1",
        "1. d1—d7×g7\n1... g10−g8×e8\n2. a4\x96"
        "a5/a6!? (not a4-a9) j7-j5/h3 ; wow",
        "White: Ann\nBlack: Bob\n{a long\nd1-d2/d3 story}\n* d1d7g7\n* g10g8e8\n* a4a5a6 // hm\n* "
        "j7j5h3",
        "move DJDDGD\nmove GAGCEC\nmove AGAFAE\nmove JDJFHH", "1 djddgd gagcec\n2 agafae jdjfhh\n3",
        R"(["d1-d7/g7", "g10-g8/e8", "a4-a5/a6", "j7-j5/h3"])",
        "Game: Amazons\n10x10\n1. d1-d7/g7 g10-g8/e8\n2. a4-a5/a6 j7-j5/h3\nWhite resigns"}) {
    INFO(text);
    CHECK(games_in(text) == kFourMoves);
  }
  CHECK(games_in("8x8\nf1-f7/c4\nh6-e3/e8") == "8x8 f1-f7/c4 h6-e3/e8");
  CHECK(only_game("d1-d7/g7 resigns").outcome.value().winner == Side::white);
  CHECK(only_game("d1-d7/g7; 0-1").outcome.value().winner == Side::black);
  CHECK(only_game("d1-d7/g7\n0–1").outcome.value().winner == Side::black);
}

TEST_CASE("labels, titles and remarks are told from moves") {
  for (const std::string_view text :
       {"1) d1-d7/g7; 2) g10-g8/e8", R"("d1-d7/g7";"g10-g8/e8")",
        "White: d1-d7/g7;; Black: g10-g8/e8\nResult: 1-0 on time",
        "R2D2 vs C3PO\nV1 v2 match\nAction: a club\n```\nd1-d7/g7 *\ng10-g8/e8\n```",
        "(GM[18];B[djddgd];W[gagcec])", "1. (;B[djddgd];W[gagcec])",
        R"({"Games":[{"MOVES":["d1-d7/g7","g10-g8/e8"]}]})",
        "[A \"b\"]\nd1-d7/g7 g10-g8/e8 *\n{Ann: \"gg\": ok}\n; the end"}) {
    INFO(text);
    CHECK(games_in(text) == kTwoMoves);
  }
  CHECK(games_in("Start position: Q2q w\na1-b1/a1") == "Q2q w a1-b1/a1");
  CHECK(games_in("- Q1q w\n2: Q2q w") == "Q1q w|Q2q w");
  CHECK(games_in("[FEN \"Q2q w\"]\n# a\n; b\n{c}\n[White \"A\"]\na1-b1/a1") == "Q2q w a1-b1/a1");
  CHECK(games_in("[FEN \"Q1q w\"]\n[FEN \"Q2q w\"]") == "Q1q w|Q2q w");
  for (const std::string_view header : {"[White \"A\"]", "#[AM][a]"}) {
    const std::string game = fmt::format("Round 1\n{}\nd1-d7/g7 g10-g8/e8\n", header);
    CHECK(games_in(game + game) == kTwoMoves + "|" + kTwoMoves);
  }
}

TEST_CASE("several lists are parted by a number, a result, a title or a blank line") {
  for (const std::string_view text : {"1. d1-d7/g7\n2. g10-g8/e8\n1. d1-d7/g7\n2. g10-g8/e8",
                                      "d1-d7/g7\ng10-g8/e8 1-0\nd1-d7/g7\ng10-g8/e8",
                                      "Game 1\nd1-d7/g7\ng10-g8/e8\nGame 2\nd1-d7/g7\ng10-g8/e8",
                                      "d1-d7/g7\ng10-g8/e8\n\nd1-d7/g7\ng10-g8/e8"}) {
    INFO(text);
    CHECK(games_in(text) == kTwoMoves + "|" + kTwoMoves);
  }
}

TEST_CASE("lines that could be games or one game are games, with a note") {
  const std::string both = kTwoMoves + "|10x10 a4-a5/a6 j7-j5/h3";
  CHECK(games_in("d1-d7/g7 g10-g8/e8\na4-a5/a6 j7-j5/h3") == both);
  CHECK(notes_on("d1-d7/g7 g10-g8/e8\na4-a5/a6 j7-j5/h3") == Holding{"number the moves"});
  CHECK(notes_on("d1-d7/g7\nd1-d2/d3").empty());
  CHECK(games_in("1. d1-d7/g7 g10-g8/e8\n2. a4-a5/a6 j7-j5/h3", {.wants_openings = true}) == both);
  CHECK(games_in("1. Q1q w\n2. \"Q2q b\",\n3) 6x6") == "Q1q w|Q2q b|6x6");
}

TEST_CASE("no move is skipped in silence") {
  for (const auto& [text, error] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"1. d1-d7/g7 g10-g8/e8\n2. d1-d2/d3", "game 1, line 2: move 3, d1-d2/d3, is illegal"},
           {"d1-d7/g7\nwhatever\nd1-d2/d3", "line 2: move 2, 'whatever'"},
           {"d1-d7/g7\n\nwhatever", "line 3: 'whatever' is not a move"},
           {"1. foo bar\n2. d1-d7/g7", "move 1, 'foo'"},
           {"d1-d7/g7; g10-g8", "move 2, 'g10-g8'"},
           {"d1-d7/g7; gl0-g8/e8; a4-a5/a6", "move 2, 'gl0-g8/e8;'"},
           {"dl-d7/g7\na4-a5/a6", "move 1, 'dl-d7/g7'"},
           {"d1-d7/g7\n\nj7-jS/h3\n\ng1-g2/g3", "'j7-jS/h3'"},
           {"[FEN “q3/4/Q3 w”]\nd1-d7/g7", "line 1"},
           {"(;B[djddgd]C[nice;W[gagcec])", "[ is not closed"},
           {"5,0,5,6,2\n2,0,2,1,2,2", "move 1, '5,0,5,6,2'"},
           {"1\n5 0 5 6 2 3\n7 5 4", "move 2, '7 5 4'"},
           {"5 0 5 6 2 3\n1 1 1 1 1 1", "move 2, b2-b2/b2"},
           {"d1-d7/g7 710-78/58", "move 2, '710-78/58'"},
           {"d1-d7/g7 6 9 6 7 4 7", "move 2"},
           {"d1-d7/g7 ｇ１０ｇ８ｅ８", "move 2"},
           {"[A \"b\"]\nd1-d7/g7 {oops g10-g8/e8 {fine} *", "{ is not closed"},
           {"[A \"b\"]\nd1-d7/g7 (g10-g8/e8", "( is not closed"},
           {"[Event \"Chess\"]\n1. e4 e5", "move 1, 'e4'"},
           {"[Result \"1-0\"]\nd1-d7/g7 0-1", "both sides"},
           {"(;W[djddgd]));B[gagcec])", "is not SGF"},
           {"(;W[djddgd]\n;W[agafae])", "line 2: move 2, agafae, is marked for the side"},
           {"(;W[djddgd];B[gagc];W[])", "move 2, 'gagc'"},
           {"(;W[djddgd];AA[aa];B[gagcec])", "after a move"},
           {"(;W[djddgd];B[gagcec]", "cut short"},
           {"(;GM[1];B[pd])", "another game"},
           {"1\n5 0 5 6 2 3\n7 5 4 2 4", "line 3: move 2, '7 5 4 2 4'"},
           {"1\n5 0 5 6 2 3\noops\n7 5 4 2 4 7", "line 3: move 2, 'oops'"},
           {"5 0 5 6 2 8", "off the board"},
           {"action: 93\naction: 33", "move 1 has 2 of its three"},
           {"game: chess\nGameType.x = 1", "of 'chess'"},
           {R"({"games":[{"moves":[]},)", "ends inside the list"},
           {R"({"games":[{"moves":[]},"d1-d7/g7"]})", "not an object"},
           {"{\"format\":\"amazons-journal\",\"version\":3}", "later version"}}) {
    INFO(text);
    CHECK(games_in(text) == Holding{error});
  }
}

TEST_CASE("SGF's first mover is White, unless it has a setup and PL") {
  for (const std::string_view text :
       {"(;PB[first]RE[B+T];B[djddgd];W[gagcec])", "(;PW[first]RE[W+Time];W[djddgd];B[gagcec])",
        "(;PW[first]RE[W+T];W[dadggg];B[gjgheh])", "(;pb[first]re[b+t];b[DJDDGD];w[GAGCEC])",
        "(;PlayerBlack[first]RE[B+T]AB[dj][gj][ag][jg]AW[da][ga][ad][jd];B[djddgd];W[gagcec])"}) {
    INFO(text);
    CHECK(games_in(text) == kTwoMoves);
    const GameRecord record = only_game(text);
    CHECK(record.names.white == "first");
    CHECK(record.outcome.value().winner == Side::white);
    CHECK(record.outcome.value().reason == Reason::time);
  }
  CHECK(games_in("(;SZ[4:3]AA[aa:cb]AE[ba]AW[ac]AB[dc]PL[B];B[dcdbda])") ==
        "*1*1/***1/Q2q b d1-d2/d3");
  CHECK(games_in("(;SZ[8])") == "8x8");
  CHECK(games_in("(;SZ[9])") == Holding{"no usual start"});
  CHECK(games_in("(;SZ[53])") == Holding{"from 1 to 52"});
}

TEST_CASE("a contest's result counts only if it is filled in") {
  CHECK(only_game("#[AM][a][b][先手胜]；text\n1 DJDDGD").outcome.value().winner == Side::white);
  CHECK(only_game("#[AM][后手胜]").outcome.value().winner == Side::black);
  CHECK_FALSE(only_game("#[AM][a][b][后/先手胜][][];\n1 d1d7(g7)").outcome);
  CHECK(games_in("#[am][a][b];1 d1d7(g7) g10g8(e8)") == kTwoMoves);
  CHECK(notes_on("[Result \"1-0\"][FEN \"Q*q1 w\"]") == Holding{"left with no move"});
}

TEST_CASE("Botzone's lines are trusted over its count, and its data is left out") {
  const std::string moves = "5 0 5 6 2 3\n7 5 4 2 4 7\n";
  for (const std::string& text :
       {moves, "1\n" + moves, "9\n–1 –1 –1 –1 –1 –1\n" + moves, "1\n" + moves + "seed=7\n"}) {
    INFO(text);
    CHECK(games_in(text) == "8x8 f1-f7/c4 h6-e3/e8");
  }
  CHECK(notes_on("1\n" + moves + "seed=7\n") == Holding{"a bot's data"});
}

TEST_CASE("a playthrough has its board and its winner") {
  const std::string text =
      "game: amazons(board_size=6)\naction: 31\naction: 13\naction: 15\nReturns() = [-1, 1]";
  CHECK(games_in(text) == "6x6 b1-b4/d4");
  CHECK(only_game(text).outcome.value().winner == Side::black);
}

TEST_CASE("any game from the standard start survives amazons.in") {
  Random random(18);
  for (Game game; game.position().has_move(); game.play(random_move(game.position(), random))) {
    REQUIRE(only_game(to_legacy_input(game)).game() == game);
  }
}

TEST_CASE("capitals do not change a FEN's colours") {
  CHECK(games_in("2Q2Q2/8/Q6Q/8/8/Q6Q/8/2Q2Q2 W") == "8x8");
  CHECK(games_in("Q2Q W") == Holding{"colours are lost"});
  CHECK(games_in("Q2q W") == "Q2q w");
}

TEST_CASE("a journal comes in order, without a torn last line") {
  const std::string journal =
      "{\"format\":\"amazons-journal\"}\n{\"id\":1,\"start\":\"Q2q w\"}\n{\"id\":0,\"start\":\"Q1q "
      "w\"}\n{\"id\":2,\"sta";
  CHECK(games_in(journal) == "Q1q w|Q2q w");
  CHECK(notes_on(journal) == Holding{"torn line"});
  CHECK(games_in(journal + "\n{\"moves\":[]}") == Holding{"line 4: the JSON is broken"});
}

TEST_CASE("nesting has a limit") {
  CHECK(games_in(repeated("(;", kDeepestNesting) + repeated(")", kDeepestNesting)) == "10x10");
  for (const std::string& text :
       {repeated("(;", kDeepestNesting + 1), "[A \"b\"]" + repeated("(", kDeepestNesting + 1),
        "{\"a\":" + repeated("[", kDeepestNesting)}) {
    CHECK(games_in(text) == Holding{"over 5000 deep"});
  }
}

TEST_CASE("one game's size has a limit, which a file's games do not share") {
  const std::string half(kLargestGame / 2, 'x');
  const std::string game = "(;C[" + half + "\n])\n";
  CHECK(games_in(game + game + game + game + game + "(;SZ[9])") == Holding{"game 6, line 11"});
  CHECK(games_in("(;C[" + half + half + "])") == Holding{"limit of 8 MiB for one game"});
}

}  // namespace
}  // namespace amazons::test
