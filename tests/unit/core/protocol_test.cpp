#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/base/time.hpp"
#include "core/protocol/messages.hpp"
#include "core/protocol/position_line.hpp"
#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

using namespace host;

// What a parser is given of a line.
std::string arguments_of(std::string_view line) {
  take_word(line);
  return std::string(trim(line));
}

std::string go_line(const SearchLimits& limits) {
  std::string line;
  append_go(line, limits);
  return line;
}

TEST_CASE("an identity is written and read") {
  const Identity identity{"My Bot", "A\nB", "Plays", {"8x8", "6x6"}, {{"Book", "check", "true"}}};
  CHECK(format_identity(identity) ==
        "id name My Bot\nid author A B\nid description Plays\nid boards 8x8 6x6\n"
        "option name Book type check default true\nuciok\n");
  CHECK(format_identity({}) == "uciok\n");
  Identity read;
  CHECK(read.can_play(parse_fen("Q1q w")));
  for (const char* line :
       {"name  My Bot ", "author Me", "description Plays", "boards 8X8  6x6", "age 3"}) {
    parse_id(line, read);
  }
  CHECK(format_identity(read) ==
        "id name My Bot\nid author Me\nid description Plays\nid boards 8x8 6x6\nuciok\n");
  CHECK(read.can_play(named_start("8x8").value()));
  CHECK(!read.can_play(standard_start()));
  CHECK(!read.can_play(parse_fen("Q1q w")));
}

TEST_CASE("go is written and read") {
  const std::string line = "go movetime 1 wtime 2 btime 3 winc 4 binc 5 nodes 6 depth 7 infinite\n";
  CHECK(go_line({1, {2, 3}, {4, 5}, 6, 7, true}) == line);
  CHECK(go_line(parse_go(arguments_of(line))) == line);
  CHECK(go_line({.nodes = 6}) == "go nodes 6\n");
  CHECK(go_line(parse_go("ponder movestogo 4 depth nodes 6")) == "go nodes 6\n");
  const auto listed = parse_search_moves("searchmoves d1-d7/g7 nodes 6", standard_start());
  std::string both_dialects;
  for (const bool is_fairy : {false, true})
    append_go(both_dialects, {.nodes = 6}, listed, is_fairy);
  CHECK(both_dialects == "go nodes 6 searchmoves d1-d7/g7\ngo nodes 6 searchmoves d1d7,d7g7\n");
  CHECK(parse_go("wtime -20").clock.white == 0);
  CHECK(parse_go("movetime 9223372036854775807").movetime == kForever.count());
}

TEST_CASE("info is written and read") {
  const std::string line =
      "info depth 3 multipv 2 score cp -35 nodes 500 nps 2000 time 250 pv d1-d7/g7 g10-g8/e8 "
      "string depth 9 is text\n";
  CHECK(format_info({3,
                     500,
                     250,
                     2,
                     Score{-35},
                     {move_of("d1-d7/g7"), move_of("g10-g8/e8")},
                     "depth 9 is text"}) == line);
  CHECK(format_info(parse_info(arguments_of(line))) == line);
  CHECK(format_info(parse_info("seldepth 9 score mate -4 upperbound pv d1d7,d7g7 depth 2")) ==
        "info depth 2 score mate -4 pv d1-d7/g7\n");
  CHECK(parse_info("score cp 99999999999").score == Score{INT32_MAX});
  CHECK(!parse_info("score wdl 3").score);
  CHECK(format_info(parse_info("share 250000 nodes 8")) == "info nodes 8 share 250000\n");
  CHECK(parse_info("share 1000001").share == kWholeShare);
  CHECK(format_info({.text = "a\nbestmove resign"}) == "info string a bestmove resign\n");
}

TEST_CASE("info error carries a fault, and nothing but a fault") {
  const auto reread_error = [](std::string_view arguments) {
    return format_info_error(parse_info_error(arguments).value());
  };
  CHECK(format_info_error(Forfeit(Reason::crash, "a\nb")) == "info error crash a b\n");
  CHECK(reread_error("error time too slow") == "info error time too slow\n");
  CHECK(reread_error("error resign now") == "info error protocol resign now\n");
  CHECK(reread_error("error oh dear") == "info error protocol oh dear\n");
  CHECK(!parse_info_error("string error crash"));
}

TEST_CASE("an option of each type is read and written") {
  for (const std::string_view line :
       {"name Move Overhead type spin default 8 min -1 max 64",
        "name Book type check default false",
        "name Style type combo default Very bold var Very bold var Shy",
        "name Clear Hash type button", "name File type string default my book.txt",
        "name Log type string"}) {
    CHECK(format_option(parse_option(line).value()) == line);
  }
  const Option option = parse_option("name A b type spin default 8 min -1 max 64").value();
  CHECK(option.name == "A b");
  CHECK(option.default_value == "8");
  CHECK(option.min == -1);
  CHECK(option.max == 64);
  CHECK(!parse_option("name type spin"));
  CHECK(!parse_option("Width type spin"));
}

TEST_CASE("the keywords of one type of option are plain words in another") {
  const Option combo = parse_option("name Backup type combo default max var min var max").value();
  CHECK(combo.default_value == "max");
  CHECK(combo.choices == std::vector<std::string>{"min", "max"});
  CHECK(parse_option("name Note type string default a min b var c").value().default_value ==
        "a min b var c");
}

TEST_CASE("an option's value is checked and spelt as declared") {
  const std::vector<Option> options{{"Width", "spin", "8", 1, 64},
                                    {"Book", "check"},
                                    {.name = "Style", .type = "combo", .choices = {"Bold", "Shy"}},
                                    {"File"}};
  const auto set = [&](const char* name, const char* value) -> std::string {
    try {
      return format_setoption(checked_option(options, {name, value}));
    } catch (const InputError& error) {
      return error.what();
    }
  };
  CHECK(set("WIDTH", "+64") == "setoption name Width value 64\n");
  CHECK(set("book", "TRUE") == "setoption name Book value true\n");
  CHECK(set("style", "shy") == "setoption name Style value Shy\n");
  CHECK(set("file", "") == "setoption name File\n");
  CHECK(set("width", "65") == Holding{"from 1 to 64"});
  CHECK(set("book", "yes") == Holding{"one of: true, false"});
  CHECK(set("style", "odd") == Holding{"one of: Bold, Shy"});
  CHECK(set("file", "a\nquit") == Holding{"holds a line end"});
  CHECK(set("widht", "1") == Holding{"Did you mean 'Width'? It declares: Width, Book"});
}

TEST_CASE("setoption is read with the spaces in its name and value") {
  const OptionValue option = parse_setoption("name Book File value my  value.txt");
  CHECK(option.name == "Book File");
  CHECK(option.value == "my  value.txt");
  CHECK(parse_setoption("name Clear Hash").name == "Clear Hash");
}

TEST_CASE("position lines have the published form") {
  PositionWriter writer;
  Game game;
  CHECK(writer.line_for(game) == "position startpos");
  game.play_checked("d1-d7/g7");
  CHECK(writer.line_for(game) == "position startpos moves d1-d7/g7");
  CHECK(writer.line_for(Game(parse_fen("Q1q b"))) == "position fen Q1q b");
  PositionReader reader;
  reader.read("fen Q1q w - - 0 1 moves a1b1,b1a1");
  CHECK(to_fen(reader.game().position()) == "*Qq b");
}

TEST_CASE("both ends follow games that grow, shrink and change") {
  Random random(12);
  PositionWriter writer;
  PositionReader reader;
  Game game;
  for (int i = 0; i < 1000; ++i) {
    const std::size_t change = random.below(10);
    if (change == 0) game = sample_game(random);
    if (change == 1) game = Game(game.start());
    for (std::size_t more = random.below(3); more > 0 && game.position().has_move(); --more) {
      game.play(random_move(game.position(), random));
    }
    const std::string line = writer.line_for(game);
    REQUIRE(line == std::string(PositionWriter().line_for(game)));
    reader.read(arguments_of(line));
    REQUIRE(reader.game() == game);
  }
}

TEST_CASE("a position line that only looks like a continuation is read afresh") {
  PositionReader reader;
  reader.read("startpos moves d1-e1/e2 g10-g9/g8 e1-f1/f2 g9-h9/h1");
  reader.read("startpos moves d1-e1/e2 g10-g9/g8 e1-f1/f2 g9-h9/h10");
  CHECK(to_string(reader.game().moves().back()) == "g9-h9/h10");
}

TEST_CASE("a bad position line is refused and spoils no later one") {
  PositionReader reader;
  const auto refusal = [&](std::string_view line) {
    return message_of<InputError>([&] { reader.read(line); });
  };
  reader.read("startpos moves d1-d7/g7");
  CHECK(refusal("startpos moves d1-d7/g7 g10-g8/e8 a1-a2/a3") ==
        Holding{"move 3, a1-a2/a3, is illegal"});
  reader.read("startpos moves d1-d7/g7 d10-d9/d8");
  CHECK(text_of(reader.game().moves()) == "d1-d7/g7 d10-d9/d8");
  CHECK(refusal("") == Holding{"write 'position startpos'"});
  CHECK(refusal("startpos d1-d7/g7") == Holding{"write 'position startpos'"});
  CHECK(refusal("fen 3/2 w") == Holding{"is not a position"});
  CHECK(refusal("startpos moves=d1-d7/g7") == Holding{"is not a move"});
}

TEST_CASE("whatever is made of garbage can be passed on as one line") {
  Random random(13);
  PositionReader reader;
  for (int i = 0; i < 3000; ++i) {
    const std::string text =
        jumble(random, {"name ",     "type ",  "spin ",   "combo ", "default ",
                        "min ",      "var ",   "value ",  "score ", "cp ",
                        "mate ",     "pv ",    "string ", "error ", "nodes ",
                        "time ",     "wtime ", "-1 ",     "7 ",     "9223372036854775807 ",
                        "startpos ", "fen ",   "Q1q w ",  "moves ", "d1-d7/g7 ",
                        "boards "});
    INFO(printable(text));
    const std::string info = format_info(parse_info(text));
    REQUIRE(info.find('\n') == info.size() - 1);
    const std::string go = go_line(parse_go(text));
    REQUIRE(go_line(parse_go(arguments_of(go))) == go);
    Identity identity;
    parse_id(text, identity);
    if (const auto option = parse_option(text)) identity.options.push_back(*option);
    REQUIRE(printable(format_identity(identity)) == format_identity(identity));
    REQUIRE(text == Holding{parse_setoption(text).value});
    if (const auto forfeit = parse_info_error(text)) REQUIRE(is_fault(forfeit->reason()));
    const std::string refusal = message_of<InputError>([&] { reader.read(text); });
    REQUIRE(printable(refusal) == refusal);
  }
}

}  // namespace
}  // namespace amazons::test
