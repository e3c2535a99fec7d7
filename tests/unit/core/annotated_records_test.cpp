#include <nlohmann/json.hpp>

#include "core/game/game_json.hpp"
#include "core/game/tags.hpp"
#include "core/records/formats/pgn.hpp"
#include "core/records/formats/sgf.hpp"
#include "core/records/game_choice.hpp"
#include "core/records/game_writer.hpp"
#include "support/records.hpp"

namespace amazons::test {
namespace {

using namespace host;

constexpr std::array kWriters{to_pgn, to_sgf, to_json_line};

std::string awkward_text(Random& random, bool with_controls) {
  std::string text = utf8_only(
      jumble(random,
             {"}",    "{",     "]",         "[",        "\\",           "\n",        "\t",  " ",
              " ",    ":",     ",",         "é",        "\"",           "%",         ";",   "(",
              ")",    "&#",    "125;",      "+0.35",    "0.098s",       "-M4",       "/14", "1-0",
              "word", "(;FF[", ";W[gagcec", "d1-d7/g7", "[%sgf CR aa]", "[A \"b\"]", "?",   "$1"}));
  if (!with_controls)
    std::erase_if(text, [](char c) { return is_control(c) && c != '\n' && c != '\t'; });
  return text;
}

GameRecord annotated_record(Random& random, bool with_controls) {
  const auto sometimes = [&] { return random.below(4) == 0; };
  const auto text = [&] { return awkward_text(random, with_controls); };
  const auto any = [&](const auto& items) { return items[random.below(items.size())]; };
  // On a small board, lines often meet again and reach the end.
  GameRecord record{
      .id = kNoId,
      .tree = GameTree(sometimes() ? Game(sample_position(random, 4)) : sample_game(random))};
  GameTree& tree = record.tree;
  NodeId node = kRoot;
  for (int left = between(random, 0, 30); left > 0; --left) {
    if (random.below(2) == 0) node = any(tree.all_nodes());
    const Position position = tree.game_to(node).position();
    if (position.has_move()) node = tree.add(node, random_move(position, random));
  }
  if (random.below(2) == 0) tree.end_main_line_at(sometimes() ? kRoot : any(tree.all_nodes()));
  for (const NodeId each : tree.all_nodes()) {
    Annotation& annotation = tree.annotate(each);
    if (sometimes()) annotation.comment = text();
    if (sometimes())
      annotation.comment.insert(0, any(std::array{"+0.35", "1.5s", "+0.5/3 1s ", "0s\n"}));
    while (sometimes()) annotation.add_mark(random.below(sometimes() ? 256 : 20));
    while (sometimes()) {
      annotation.markup.push_back({sometimes() ? text()
                                               : any(std::array{"CR", "LB", "N", "B", "AB", "TE",
                                                                "PW", "AN", "XT", "LONG"}),
                                   sometimes() ? "1" : text()});
    }
    if (each == kRoot) continue;
    if (sometimes()) annotation.preface = text();
    if (sometimes()) tree.note(each).time = Milliseconds(random.below(100000));
    if (sometimes()) tree.note(each).score = Score{between(random, -999, 999), sometimes()};
  }
  for (const char* name :
       {"Annotator", "GameComment", "Site", "TimeControl", "WhiteElo", "my_tag"}) {
    if (sometimes()) add_tag(record, name, "t" + text());
  }
  if (sometimes()) read_round(record, any(std::array{"3.1", "final", "03", "2"}));
  if (sometimes()) read_id(record, any(std::array{"abcd", "007", "7"}));
  if (sometimes()) {
    read_date(record, any(std::array{"2024.??.??", "2024-08", "????.08.03", "2024-08-03,04", "May",
                                     "2024.08.03 14:00"}));
  }
  if (sometimes()) {
    record.outcome = Outcome{Side::black, Reason::unknown};
    if (sometimes()) add_tag(record, kResultTextTag, any(std::array{"B+7", "B+F"}));
    if (sometimes()) add_tag(record, kTerminationTag, any(std::array{"Normal", "death"}));
  } else if (sometimes()) {
    add_tag(record, kResultTextTag, any(std::array{"Void", "1/2-1/2"}));
  }
  return record;
}

TEST_CASE("any tree survives any path through the formats") {
  Random random(29);
  for (int i = 0; i < 400; ++i) {
    GameRecord record = annotated_record(random, false);
    GameRecord read = record;
    sort_by_name(record);
    for (int step = 0; step < 4; ++step) {
      const std::string text = kWriters.at(random.below(3))(read);
      INFO(text);
      read = parse_games(text + text, "f").at(1);
      sort_by_name(read);
      REQUIRE(to_json_line(read) == to_json_line(record));
      REQUIRE(read.tree == record.tree);
      REQUIRE(read.tags == record.tags);
    }
  }
}

std::string losses_in(std::string_view format, const GameRecord& record) {
  GameWriter writer(**std::ranges::find(record_formats(), format, &RecordFormat::name));
  writer.add(record);
  std::string notes;
  writer.finish([&](const std::string& note) { notes += note; });
  return notes;
}

TEST_CASE("JSON keeps any text and order, and the others keep it or say that they do not") {
  Random random(30);
  for (int i = 0; i < 200; ++i) {
    GameRecord record = annotated_record(random, true);
    nlohmann::json object = parse_json(to_json_line(record));
    object["table"] = {{"moves", 1}};
    const GameRecord read = record_from_json(object);
    REQUIRE(read.tree == record.tree);
    REQUIRE(read.tags == record.tags);
    sort_by_name(record);
    REQUIRE(to_json_line(only_game(to_pgn(record))) == to_json_line(record));
    REQUIRE(losses_in("pgn", record).empty());
    REQUIRE((to_json_line(only_game(to_sgf(record))) == to_json_line(record)) ==
            losses_in("sgf", record).empty());
  }
  const GameRecord record = only_game(
      R"({"moves":[],"white":"a\tb","clock":{"tc":"1+1"},"revision":1,"tags":[["FEN","x"],["a b",""]]})");
  for (const char* loss : {"clock", "revisions", "tabs", "'FEN'", "'a b'"})
    CHECK(losses_in("pgn", record) == Holding{loss});
  CHECK(losses_in("json", record).empty());
  CHECK(only_game(to_sgf(record)).tags == record.tags);
}

// The moves of its first game as PGN, on one line.
std::string movetext_of(std::string_view text) try {
  const std::string pgn = to_pgn(parse_games(text, "f").at(0));
  return replace_all(trim(pgn.substr(pgn.find("\n\n"))), "\n", " ");
} catch (const InputError& error) {
  return error.what();
}

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

TEST_CASE("the JSON of a tree is frozen") {
  const std::string line = to_json_line(only_game(
      R"([Annotator "Ann"] {Hi} 1. d1-d7/g7? ({Or} 1. d1-d2/d3 {+0.50 [%sgf CR aa]} {[%sgf CR bb]} g10-g8/e8 (1... g10-g9/g8)) *)"));
  CHECK(
      line.substr(line.find("\"tags\"")) ==
      R"("tags":[["Annotator","Ann"]],"annotations":[{"ply":0,"comment":"Hi"},{"ply":1,"marks":[2]}],)"
      R"("variations":[{"parent":null,"ply":0,"moves":["d1-d2/d3","g10-g8/e8"],"annotations":[)"
      R"({"ply":1,"preface":"Or","comment":"+0.50","markup":[["CR","aa"],["CR","bb"]]}]},)"
      R"({"parent":0,"ply":1,"moves":["g10-g9/g8"]}]})");
  for (const auto& [member, error] :
       Cases{{R"("variations":[{"ply":2,"moves":["a4-a5/a6"]}])", R"("ply" from 0 to 1)"},
             {R"("variations":[{"ply":0,"parent":0,"moves":["a4-a5/a6"]}])", "earlier variation"},
             {R"("variations":[{"ply":1,"moves":["a4-a5/a6"]}])", "move 2, a4-a5/a6, is illegal"},
             {R"("variations":[["a4-a5/a6"]])", "needs a"},
             {R"("annotations":[{"ply":1,"marks":["!"]}])", "from 0 to 255"},
             {R"("times_ms":["n/a"])", "time 1 in"},
             {R"("tags":[["a"]])", "pairs"}}) {
    CHECK(games_in(fmt::format(R"({{"moves":["d1-d7/g7"],{}}})", member)) == Holding{error});
  }
}

TEST_CASE("PGN's comments, marks and variations are read as programs write them") {
  for (const auto& [written, read] : Cases{
           {"d1-d7/g7 {+0.53/14 47s}", "1. d1-d7/g7 {+0.53 47.000s} {depth 14} *"},
           {"d1-d7/g7 {0.00/3, 0.1s, n=5}", "1. d1-d7/g7 {+0.00 0.100s} {depth 3, n=5} *"},
           {"d1-d7/g7 { -M4/9 0s }", "1. d1-d7/g7 {-M4 0.000s} {depth 9} *"},
           {"d1-d7/g7 {+0.35 0.098s and more}", "1. d1-d7/g7 {+0.35 0.098s} {and more} *"},
           {"d1-d7/g7 {1970s}", "1. d1-d7/g7 {1970s} *"},
           {"d1-d7/g7 {+1 for this} {1/2 way}", "1. d1-d7/g7 {+1 for this 1/2 way} *"},
           {"d1-d7/g7 {1.5s is slow}", "1. d1-d7/g7 {1.5s is slow} *"},
           {"d1-d7/g7?! $6 +- ; so\n", "1. d1-d7/g7 $6 $18 {so} *"},
           {"d1-d7/g7 (a4 is weak)", "1. d1-d7/g7 {a4 is weak} *"},
           {"d1-d7/g7 (d1d2(d3) is good 1-0) 0-1", "1. d1-d7/g7 (1. d1-d2/d3 {is good 1-0}) 0-1"},
           {"d1-d7/g7 {a} (d1-d7/g7 {b} g10-g8/e8)", "1. d1-d7/g7 {a b} (1. d1-d7/g7 g10-g8/e8) *"},
           {"(d1-d7/g7) (d1-d2/d3)", "1. -- (1. d1-d7/g7) (1. d1-d2/d3) *"},
           {"d1-d7/g7 2. {gone} 1-0\n{for good}", "1. d1-d7/g7 {gone for good} 1-0"},
           {"1. Qdd7,g7 Qg8,e8 (1... Q7b2,b3)", "no amazon can go to b2, or more than one"},
           {"1. Qdd7,g7\n\nQg8,e8 2. Qa5,a6 (2. Qd7d8,d9) (2. Q1g2,g3#)",
            "1. d1-d7/g7 g10-g8/e8 2. a4-a5/a6 (2. d7-d8/d9) (2. g1-g2/g3) *"},
           {"1. Qad7,g7", "1. a4-d7/g7 *"},
           {"1. Qd7,g7", "or more than one"},
           {"d1-d7/g7\n(g10-g8/e8)", "line 3: move 1, g10-g8/e8, is illegal in its variation"},
           {"d1-d7/g7 (dl-d2/d3)", "is not a move"},
           {"d1-d7/g7 $256", "from 0 to 255"}}) {
    CHECK(movetext_of("[A \"b\"]\n" + std::string(written)) == Holding{read});
  }
}

TEST_CASE("a list's brackets hold a remark, another move, or how the game might go on") {
  CHECK(
      movetext_of("{Cup}\n1. d1-d7/g7 (not a4-a9) (1. d1-d2/d3) (1... a7-a6/a5) g10-g8/e8 // hm") ==
      "{Cup} 1. d1-d7/g7 {not a4-a9} (1. d1-d2/d3) 1... g10-g8/e8 {hm} (1... a7-a6/a5) *");
  CHECK(games_in("Q1d7,g7 Qg8,e8") == "10x10 d1-d7/g7 g10-g8/e8");
}

TEST_CASE("SGF's variations, marks and markup follow its colours and its board") {
  CHECK(movetext_of(
            "(;GM[18]SZ[4];AB[aa]AW[dd]AA[bb]PL[W](;W[ddcdcc]C[wrong])(;W[dddbcb]C[RIGHT]))") ==
        "1. d1-c1/c2 {wrong} (1. d1-d3/c3 {RIGHT}) *");
  CHECK(movetext_of("(;GM[18];C[+0.10 1.0s ok]B[djddgd]TE[2]GB[1]BL[9]V[2.5];C[more])") ==
        "1. d1-d7/g7 $3 $16 {+0.10 1.000s} {ok more} {[%sgf V -2.5]} {[%sgf WL 9]} *");
  CHECK(movetext_of("(;GM[18];W[dadggg]AR[aa:bc]LB[ab:ab]SQ[aa:bc])") ==
        "1. d1-d7/g7 {[%sgf AR aj:bh]} {[%sgf LB ai:ab]} {[%sgf SQ ah:bj]} *");
  CHECK(movetext_of("(;B[djddgd]C[+0.10 \nok])") == "1. d1-d7/g7 {+0.10} {ok} *");
  CHECK(movetext_of("(;GM[18](;)(;C[Or];B[djddgd]BM[]))") == "1. -- ({Or} 1. d1-d7/g7 $2) *");
  CHECK(movetext_of("(;GM[18](;B[djddgd])(;B[aaabac]))") == Holding{"illegal in its variation"});
  CHECK(movetext_of("(;GM[18](;B[djddgd])(;AA[aa]))") == Holding{"in a variation"});
  const GameRecord record = only_game("(;GM[18]RE[B+7]BR[3d]DT[2024]RO[3.1]EV[null];B[djddgd])");
  CHECK(record.event.empty());
  CHECK(record.tags ==
        std::vector<Tag>{
            {"Date", "2024.??.??"}, {"ResultText", "W+7"}, {"Round", "3.1"}, {"WhiteRank", "3d"}});
  CHECK(to_sgf(record) == Holding{"DT[2024]RE[W+7]RO[3.1]WR[3d]"});
}

TEST_CASE("a broken SGF game's variations are not taken for games") {
  CHECK(games_in("(;FF[4]\n(;B[djddgd]!)\n(;B[gjgdgc]))\n(;FF[4]SZ[6])",
                 {.on_bad_game = [](const std::string&) {}}) == "6x6");
}

TEST_CASE("an SGF game has the same first mover before its first move") {
  for (const char* setup : {"", "AB[dj][gj][ag][jg]AW[da][ga][ad][jd]"}) {
    const GameRecord record = only_game(fmt::format("(;GM[18]PB[Ann]PW[Bob]{})", setup));
    CHECK(record.names.white == "Ann");
    CHECK(record.game().start() == standard_start());
  }
  CHECK(only_game("(;GM[18]PW[Ann]AW[dj][gj][ag][jg]AB[da][ga][ad][jd])").names.white == "Ann");
}

TEST_CASE("a tag is written only while it agrees with the record") {
  const GameRecord record = only_game(
      R"([Result "0-1"][ResultText "B+7"][Termination "Bob won"][Date "2024.??.??"][Round "3.1"][PlyCount "1"] d1-d7/g7)");
  CHECK(tags_to_write(record).size() == 5);
  for (const auto& outcome :
       {std::optional<Outcome>(), {{Side::white}}, {{Side::black, Reason::resign}}}) {
    GameRecord changed = record;
    changed.outcome = outcome;
    changed.date = "2025-01-02";
    changed.round = 0;
    changed.tree.end_main_line_at(kRoot);
    for (const auto write : kWriters) CHECK(only_game(write(changed)).tags.empty());
    CHECK(losses_in("json", changed) == Holding{"disagrees"});
  }
}

TEST_CASE("Termination has the standard's values, and the names of reasons are read too") {
  for (const auto& [reason, word] : Cases{{"no-moves", "normal"},
                                          {"resign", "normal"},
                                          {"time", "time forfeit"},
                                          {"illegal-move", "rules infraction"},
                                          {"crash", "abandoned"},
                                          {"protocol", "rules infraction"},
                                          {"adjudicated", "adjudication"}}) {
    const GameRecord record = only_game(fmt::format(R"([Termination "{}"] d1-d7/g7 1-0)", reason));
    CHECK(name_of(record.outcome.value().reason) == reason);
    CHECK(record.tags.empty());
    CHECK(to_pgn(record) == Holding{fmt::format("[Termination \"{}\"]", word)});
  }
}

TEST_CASE("the deepest tree survives") {
  Position start(kMaxBoardSize, kMaxBoardSize);
  start.set({0, 0}, Cell::white);
  start.set({0, kMaxBoardSize - 1}, Cell::black);
  GameRecord record = GameRecord::from(start);
  const auto step = [](int number, Side side) {
    const int row = number / kMaxBoardSize;
    const int x = number % kMaxBoardSize;
    return Square(row % 2 == 0 ? x : kMaxBoardSize - 1 - x,
                  side == Side::white ? row : kMaxBoardSize - 1 - row);
  };
  NodeId node = kRoot;
  for (int ply = 0; ply < 2500; ++ply) {
    const Side side = kSides.at(ply % 2);
    const Square from = step(ply / 2, side);
    const Square to = step(ply / 2 + 1, side);
    record.tree.add(node, {from, to, step(ply / 2 + 2, side)});
    node = record.tree.add(node, {from, to, from});
  }
  for (const auto write : kWriters) CHECK(only_game(write(record)).tree == record.tree);
}

TEST_CASE("a game of too many values is refused") {
  for (const auto& [form, value] : Cases{{R"({"moves":[@{}]})", "{},"},
                                         {"[A \"b\"]d1-d7/g7 @", "{}"},
                                         {"[A \"b\"]d1-d7/g7 @", "$1"},
                                         {"[A \"b\"]{@}", "[%sgf A]"},
                                         {"(;CR@)", "[]"},
                                         {"(;@)", "(;)"}}) {
    CHECK(games_in(replace_all(form, "@", repeated(value, kMostValues + 1))) ==
          Holding{"over 250000"});
  }
  GameRecord record;
  record.tree.annotate(kRoot).markup.resize(kMostValues / 2, {"CR", "aa"});
  CHECK(losses_in("json", record) == Holding{"over the limits"});
  std::string tags;
  for (std::size_t i = 0; i <= kMostTags; ++i) tags += fmt::format("[A{} \"\"]", i);
  CHECK(games_in(tags) == Holding{"over 10000 tags"});
}

TEST_CASE("UTF-16 is decoded whole, wherever a block of the file ends") {
  const std::string comment = repeated("😀", 20000);
  for (const std::u16string_view start : {u"\ufeff(;C[", u"\ufeff (;C["}) {
    std::u16string units(start);
    for (int i = 0; i < 20000; ++i) units += u"😀";
    std::string bytes;
    for (const char16_t unit : units + u"])")
      bytes += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    CHECK(only_game(bytes).tree.annotation(kRoot).comment == comment);
    CHECK(games_in(bytes + 'x') == Holding{"is not in UTF-16"});
  }
}

TEST_CASE("a game is chosen by its id, or by its place if not all have one") {
  const auto chosen = [](std::initializer_list<std::size_t> ids,
                         std::optional<std::size_t> wanted) {
    GameChoice choice(wanted);
    std::size_t place = 0;
    for (const std::size_t id : ids) choice.add({.id = id, .round = place++});
    return choice.take("f", [](const std::string&) {}).round;
  };
  CHECK(chosen({5, 1, 0}, 0) == 2);
  CHECK(chosen({5, 1, 3}, std::nullopt) == 1);
  CHECK(chosen({5, 0, kNoId}, 0) == 0);
  CHECK(chosen({0, 0, 0}, 2) == 2);
  CHECK(message_of<InputError>([&] { chosen({5, 1}, 0); }) == Holding{"up to 5"});
  CHECK(message_of<InputError>([&] { chosen({0, 0}, 2); }) == Holding{"from 0 to 1"});
}

}  // namespace
}  // namespace amazons::test
