// The files of Little Golem, PlayStrategy and Botzone, and files in which some games are bad.
#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "support/checks.hpp"
#include "support/list_games.hpp"
#include "support/records.hpp"

namespace amazons::test {
namespace {

using namespace host;

// The result of the first game, and the file's notes.
std::string ending_of(std::string_view text) {
  std::string notes;
  const auto outcome =
      parse_games(text, "f", {[&](const std::string& note) { notes += "; " + note; }})
          .front()
          .outcome;
  return (outcome ? fmt::format("{} {}", to_string(outcome->winner), name_of(outcome->reason))
                  : "none") +
         notes;
}

TEST_CASE("Little Golem's start is the one that the moves fit") {
  CHECK(games_in("(;EV[null]PB[b]PW[a];W[d10-d9/e9];B[a4-b4/b5])") == "cross d10-d9/e9 a4-b4/b5");
  CHECK(games_in("(;EV[null];W[d1-d2/d3];B[a7-b7/c7];W[d10-d9/d8])") ==
        "cross d1-d2/d3 a7-b7/c7 d10-d9/d8");
  CHECK(games_in("(;EV[null];W[d1-d2/d3];B[a7-b7/c7])") == "10x10 d1-d2/d3 a7-b7/c7");
  CHECK(games_in("(;EV[amazons.CROSS.1];W[d1-d2/d3];B[a7-b7/c7])") == "cross d1-d2/d3 a7-b7/c7");
  CHECK(games_in("(;EV[amazons.CROSS.1];W[a4-a5/a6])") == "10x10 a4-a5/a6");
  CHECK(games_in("(;EV[null];W[d10-d9/e9];B[a4-a9/b5])") ==
        Holding{"move 2, a4-a9/b5, is illegal"});
  CHECK(games_in("(;GM[18];W[d10-d9/e9])") == Holding{"move 1, d10-d9/e9, is illegal"});
}

TEST_CASE("PlayStrategy's result and last half move") {
  const std::string game = "(;FF[4]GM[18]SZ[10]RE[1-0];W[djddgd];B[gagcec];W[jgjj])";
  CHECK(games_in(game) == "10x10 d1-d7/g7 g10-g8/e8");
  CHECK(ending_of(game) ==
        Holding{"white unknown; f has a game that ends in a move with no arrow"});
  CHECK(ending_of("(;GM[18]RE[0-1];W[djddgd])") == "black unknown");
  CHECK(ending_of("(;GM[18]RE[?];W[djddgd])") == "none");
  CHECK(ending_of("(;GM[18]RE[Ann won];W[djddgd])") ==
        Holding{"none; f has a result that names no winner"});
  CHECK(games_in("(;GM[18];W[djdd];B[gagcec])") == Holding{"move 1, 'djdd', is not a move"});
}

constexpr const char* kFirst = R"({"x0":5,"y0":0,"x1":5,"y1":6,"x2":2,"y2":3})";
constexpr const char* kNone = R"({"x0":-1,"y0":-1,"x1":-1,"y1":-1,"x2":-1,"y2":-1})";

std::string botzone_log(std::string_view second_answer, std::string_view display) {
  return fmt::format(
      R"({{"_id":"m1","players":[{{"type":"bot","bot":"ann"}},{{"type":"human"}}],"scores":[2,0],"log":[)"
      R"({{"output":{{"command":"request","content":{{"0":{0}}}}}}},{{"0":{{"response":{1}}}}},)"
      R"({{"output":{{"command":"request","content":{{"1":{1}}}}}}},{{"1":{2}}},)"
      R"({{"output":{{"command":"finish","content":{{"0":2,"1":0}},"display":{3}}}}}]}})"
      "\n",
      kNone, kFirst, second_answer, display);
}

TEST_CASE("Botzone's match logs") {
  const std::string played = botzone_log(R"({"content":"7 5 4 2 4 7"})", "{}");
  const std::string late =
      botzone_log(R"({"verdict":"TLE"})", R"({"err":"INVALID_INPUT_VERDICT_TLE"})");
  const std::string illegal = fmt::format(R"({{"response":{}}})", kFirst);
  CHECK(games_in(played + late) == "8x8 f1-f7/c4 h6-e3/e8|8x8 f1-f7/c4");
  CHECK(parse_games(played, "f").front().names.white == "ann");
  CHECK(ending_of(played) == "white unknown");
  CHECK(ending_of(late) == "white time");
  CHECK(ending_of(botzone_log(illegal, R"({"err":"INVALIDMOVE"})")) == "white illegal-move");
  CHECK(games_in(botzone_log(illegal, "{}")) == Holding{"move 2, f1-f7/c4, is illegal"});
  CHECK(games_in(R"({"log":[{"level":"info"}]})") == Holding{"it is no record"});
  CHECK(games_in(botzone_log("7", "{}")) == Holding{"move 2 is not a move"});
}

TEST_CASE("Botzone's JSON input") {
  const std::string input =
      fmt::format(R"({{"requests":[{},"7 5 4 2 4 7"],"responses":[{}]}})", kNone, kFirst);
  CHECK(games_in(input) == "8x8 f1-f7/c4 h6-e3/e8");
  CHECK(games_in(fmt::format(R"([{{"requests":[{}],"responses":[]}}])", kFirst)) == "8x8 f1-f7/c4");
  CHECK(games_in(R"({"requests":[],"responses":[1,2]})") == Holding{"one request more"});
}

TEST_CASE("an error quotes the whole word, and doubts that a log is a record") {
  CHECK(games_in("Move 2: E2 a7-b7/b8") == Holding{"'E2', is not a move"});
  CHECK(games_in("Move 2: E2 a7-b7/b8") == Holding{"the file is no record"});
  CHECK(games_in("d1-d7/g7 12abc") == Holding{"'12abc', is not a move"});
  CHECK(games_in("d1-d7/g7 [g10-g8]") == Holding{"'[g10-g8]', is not a move"});
  CHECK(games_in("Dear diary") == Holding{"it is no record"});
}

// A letter for each game: its number of moves, or x if it is bad.
std::string places_in(const std::string& text) {
  std::string places;
  for (const ListedGame& game : list_games(text, "f"))
    places += game.record ? std::to_string(game.record->length()) : "x";
  return places;
}

TEST_CASE("a bad game takes only its own place, in each format") {
  struct Sample {
    std::string good;
    std::vector<std::string> bad;
  };
  for (const auto& [good, bad_ones] : std::vector<Sample>{
           {"(;W[d1-d7/g7];B[g10-g8/e8])\n",
            {"(;W[d1-d7/g7]\n(;B[x])(;B[a7-a6/a7]))\n", "(;W[d1-d7/g7]\n", "(;W[d1-d7/g7];B[\n"}},
           {"(;W[d1-d7/g7];B[g10-g8/e8])", {"(;W[a1-a2/a3])"}},
           {"[White \"a\"]\n[Black \"b\"]\n\n1. d1-d7/g7 g10-g8/e8 *\n\n",
            {"[White \"a\"]\n[FEN \"x\"]\n[Black \"b\"]\n\n1. d1-d7/g7 *\n\n",
             "[White \"a\"]\n\n1. a1-a2/a3\nd1-d7/g7 *\n\n"}},
           {"{\"moves\":[\"d1-d7/g7\",\"g10-g8/e8\"]}\n",
            {"{\"moves\":[\"a1\"]}\n", "{\"moves\":[\"d1\n"}},
           {"#[AM][a][b][][][];\n1 d1d7(g7) g10g8(e8)\n",
            {"#[AM][a][b][][][];\n1 a1a2(a3)\n2 d1d7(g7)\n"}},
           {"Game 1\nd1-d7/g7\ng10-g8/e8\n", {"Game 2\nd1-d7/g7\na1-a2/a3\na4-a5/a6\n"}},
           {"d1-d7/g7\ng10-g8/e8 1-0\n", {"d1-d7/g7\na1-a2/a3 0-1\n"}},
           {"1. d1-d7/g7\ng10-g8/e8\n\n", {"1. d1-d7/g7 a1-a2/a3\n\n2. a4-a5/a6 a7-b7/c7\n\n"}},
           {"(;EV[x];W[d1-d7/g7];B[g10-g8/e8])", {"(;EV[x];W[d1-d7/g7]", "(;EV[x]PB[An"}},
           {"[White \"a\"]\n1. d1-d7/g7 g10-g8/e8 *\n",
            {"[White \"a\"]\n\n[Black \"b\"]\n1. a1-a2/a3 *\n"}},
           {"d1-d7/g7 g10-g8/e8\n", {"d1-d7/g7 a1-a2/a3\n"}},
           {"1. d1-d7/g7\ng10-g8/e8\n\n", {"1. d1-d7/g7\na1-a2/a3\n2. a4-a5/a6\n\n"}},
           {"2\n-1 -1 -1 -1 -1 -1\n5 0 5 6 2 3\n7 5 4 2 4 7\n",
            {"2\n-1 -1 -1 -1 -1 -1\n0 0 1 1 2 2\n7 5 4 2 4 7\n"}}}) {
    for (const std::string& bad : bad_ones) {
      INFO(bad);
      CHECK(places_in(join({good, bad, good, bad}, "")) == "2x2x");
      CHECK(places_in(join({bad, good, good}, "")) == "x22");
    }
  }
  CHECK(places_in("[White \"a\"]\n1. a1-a2/a3 1-0\n1. d1-d7/g7 *\n") == "x1");
  CHECK(list_games(R"([{"moves":[},{"moves":[]}])", "f").front().problem ==
        Holding{"to the end of the file"});
  CHECK(places_in(R"({"games":[{"moves":[1]},{"moves":[]},{"moves":[2]}],"more":1})") == "x0x");
  CHECK(list_games("d1-d7/g7\n\n6x6\n8x8 a1-a2/a3", "f").back().problem ==
        Holding{"f, game 3, line 4"});
}

}  // namespace
}  // namespace amazons::test
