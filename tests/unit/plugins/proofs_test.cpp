// Otrera's written proofs, and the checker.
#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <sstream>

#include "core/proofs/proof_checker.hpp"
#include "endgame/solver.hpp"
#include "plugins/exhaustive.hpp"
#include "plugins/positions.hpp"

namespace otrera {
namespace {

using amazons::host::Counting;
using amazons::host::Flaw;
using amazons::host::ProofChecker;
using amazons::host::ProofLine;
using amazons::host::ProofState;
using Lines = std::vector<std::string>;

struct Written {
  Solution solution;
  Lines lines;
};

Written written(const Position& position, Questions questions = {}, std::size_t bytes = 1 << 22,
                std::size_t threads = 1) {
  std::stringstream text;
  questions.proof = &text;
  Written result{solve(position, {.table_bytes = bytes,
                                  .should_stop = [](std::int64_t) { return false; },
                                  .guides = std::vector<Guide>(threads),
                                  .questions = std::move(questions)})
                     .value(),
                 {}};
  REQUIRE(result.solution.is_proof_written);
  for (std::string line; std::getline(text, line);) result.lines.push_back(line);
  return result;
}

// Empty if it is accepted.
std::string flaw_in(const Lines& lines, ProofChecker checker = {}) try {
  for (const std::string& line : lines) checker.read(line);
  checker.proven();
  return "";
} catch (const Flaw& flaw) {
  return flaw.what();
}

Position small_position(amazons::Random& random, int most_empty = 8) {
  const Contents contents{between(1, 4, random), between(1, 4, random),
                          between(2, most_empty, random)};
  const int width = between(4, 6, random);
  return scattered(width, between(4, 5, random), contents, random);
}

std::string theorem_line(const Position& position, bool mover_wins) {
  return to_string(mover_wins ? position.to_move() : opponent(position.to_move())) + " wins " +
         to_fen(position);
}

std::size_t lines_with(const Lines& lines, const std::string& word) {
  return std::ranges::count_if(
      lines, [&](const std::string& line) { return line.find(word) != std::string::npos; });
}

TEST_CASE("a written proof is accepted, and names the winner of an exhaustive search") {
  amazons::Random random(11);
  std::map<std::string, std::size_t> uses;
  for (int i = 0; i < 3000; ++i) {
    Position position = small_position(random);
    INFO(to_fen(position));
    const Lines lines = written(position).lines;
    REQUIRE(lines.at(1) == theorem_line(position, Exhaustive().mover_wins(position)));
    REQUIRE(flaw_in(lines) == "");
    for (const char* word : {"claim", "concede", "pass", "step", "known", "replies"})
      uses[word] += lines_with(lines, word);
  }
  for (const auto& [word, count] : uses) CHECK_MESSAGE(count > 20, word);
}

TEST_CASE("so is one of a larger fight, by several threads, or beside large regions") {
  amazons::Random random(12);
  for (int i = 0; i < 12; ++i) {
    const Position position = scattered(5, 4, {2, 3, 12}, random);
    INFO(to_fen(position));
    REQUIRE(flaw_in(written(position, {}, 1 << 22, 1 + i % 3).lines) == "");
  }
  for (const char* fen : {"4*5/1Q2*2q2/4*5/4*5/*****5/2q1******/1Q2*2q2/*****5/3*Q*4/Q2*1**3 w",
                          "9Q/10/10/**********/1q1Q*5/*2**5/**********/9*/10/q8* b"}) {
    const Lines lines = written(amazons::parse_fen(fen)).lines;
    CHECK(flaw_in(lines) == "");
    CHECK(lines_with(lines, "claim") * lines_with(lines, "concede") > 0);
  }
}

TEST_CASE("separated sides have a proof and a margin, however large their regions are") {
  // Black can reach one square more than White here, but cannot fill them all.
  const std::string defective =
      "33**1/33Qq*/" + std::string(35, '*') + "1/" + std::string(36, '*') + "/33***/q32*** b";
  for (const auto& [fen, margin] : {std::pair("20Qq19/20**19 w", 1),
                                    {"20Qq19/20**19 b", 2},
                                    {"19Qq20/19**20 w", 2},
                                    {defective.c_str(), 0}}) {
    INFO(fen);
    const auto [solution, lines] = written(amazons::parse_fen(fen), {.margin = true});
    CHECK(flaw_in(lines) == "");
    CHECK(solution.margin == margin);
  }
}

TEST_CASE("a wrong move or an overstated count is refused with a position") {
  amazons::Random random(20);
  std::array<int, 3> refused{};
  const auto is_refused_in = [](const Lines& lines, std::size_t at) {
    return flaw_in(lines).starts_with("line " + std::to_string(at + 1) + ", at ");
  };
  for (int i = 0; i < 600; ++i) {
    const Position position = small_position(random, 7);
    INFO(to_fen(position));
    const auto [solution, whole] = written(position, {.all_moves = true});
    const std::string first = solution.move ? to_string(*solution.move) : "no move";
    for (const Move move : position.legal_moves()) {
      Lines lines = whole;
      if (!lines[2].starts_with(first) ||
          std::ranges::count(solution.winning_moves.value(), move) > 0)
        continue;
      lines[2].replace(0, first.size(), to_string(move));
      REQUIRE(flaw_in(lines).find(", at ") != std::string::npos);
      ++refused[0];
    }
    for (std::size_t at = 2; at < std::min<std::size_t>(whole.size(), 20); ++at) {
      for (const auto& [word, change] : {std::pair(std::string("claim "), 1), {"concede ", -1}}) {
        const std::size_t found = whole[at].find(word);
        if (found == std::string::npos) continue;
        Lines lines = whole;
        char& digit = lines[at][found + word.size() + 3];
        if (digit == '0') continue;
        digit = static_cast<char>(digit + change);
        REQUIRE_MESSAGE(is_refused_in(lines, at), lines[at]);
        ++refused.at(change > 0 ? 1 : 2);
      }
    }
  }
  CHECK(std::ranges::min(refused) > 50);
}

TEST_CASE("the winning moves and the margin are those of an exhaustive search") {
  amazons::Random random(13);
  int with_margin = 0;
  for (int i = 0; i < 500; ++i) {
    Position position = small_position(random, 6);
    INFO(to_fen(position));
    const Solution solution = written(position, {.all_moves = true, .margin = true}).solution;
    Exhaustive truth;
    std::vector<Move> wins = position.legal_moves();
    std::erase_if(wins, [&](Move move) {
      Position after = position;
      after.play(move);
      return truth.mover_wins(after);
    });
    REQUIRE(solution.winning_moves == wins);
    const int margin = solution.margin.value();
    const int sign = solution.mover_wins ? -1 : 1;
    REQUIRE(truth.mover_wins(position, sign * margin) == solution.mover_wins);
    REQUIRE(truth.mover_wins(position, sign * (margin + 1)) != solution.mover_wins);
    with_margin += margin > 1 ? 1 : 0;
  }
  CHECK(with_margin > 50);
}

TEST_CASE("no proof passes for the other winner, or for a near position that is lost") {
  amazons::Random random(14);
  int lost = 0;
  for (int i = 0; i < 600; ++i) {
    const Position position = small_position(random, 6);
    auto [solution, lines] = written(position);
    lines.at(1) = theorem_line(position, !solution.mover_wins);
    REQUIRE(flaw_in(lines).find(", at ") != std::string::npos);
    for (int change = 0; change < 10; ++change) {
      Position near = position;
      const Square square(between(0, near.width() - 1, random), between(0, 3, random));
      near.set(square, static_cast<Cell>(random.below(4)));
      if (Exhaustive().mover_wins(near) == solution.mover_wins) continue;
      ++lost;
      lines.at(1) = theorem_line(near, solution.mover_wins);
      REQUIRE_MESSAGE(flaw_in(lines) != "", to_fen(near));
    }
  }
  CHECK(lost > 300);
}

// Up to this many moves of one side in a row, of which some shoot back.
std::vector<Move> random_run(Position position, Side side, int most, amazons::Random& random) {
  std::vector<Move> moves;
  for (position.set_to_move(side); std::ssize(moves) < most && position.has_move();) {
    Move move = random_move(position, random);
    if (random.below(4) > 0) move.arrow = move.from;
    position = Exhaustive::moved_again(position, moves.emplace_back(move));
  }
  return moves;
}

// Whether the rule takes these words.
bool takes(const std::string& words, const auto& rule) try {
  ProofLine line(words);
  rule(line);
  return true;
} catch (const Flaw&) {
  return false;
}

TEST_CASE("whatever count a forger gets past the checker is a true loss") {
  amazons::Random random(15);
  std::array<int, 3> accepted_by_steps{};
  for (int i = 0; i < 600; ++i) {
    const Contents contents{between(1, 4, random), between(1, 4, random), between(5, 7, random)};
    Position position = scattered(4, 4, contents, random);
    const Side winner = opponent(position.to_move());
    Counting counting(position, winner);
    Exhaustive truth;
    for (int attempt = 0; attempt < 60; ++attempt) {
      const int steps = attempt % 3;
      std::string words;
      for (const Move move :
           random_run(position, winner, between(0, 2 - steps, random) * 2, random))
        words += ' ' + to_string(move);
      std::array<std::string, 2> groups{" step", " step"};
      position.for_each_amazon(winner, [&](Square at) {
        for (int times = random.below(9) == 0 ? 2 : 1; times > 0; --times)
          groups.at(random.below(2)) += ' ' + to_string(at);
      });
      for (int step = 0; step < steps; ++step) words += groups.at(step);
      // With the fewest spare moves that it takes, any slack in a rule would show.
      for (int spare = -4; spare <= 6; ++spare) {
        if (!takes(words, [&](ProofLine& line) { counting.count({position, spare}, line); }))
          continue;
        REQUIRE_FALSE_MESSAGE(truth.mover_wins(position, -spare), to_fen(position), words);
        ++accepted_by_steps.at(steps);
        break;
      }
    }
  }
  CHECK(std::ranges::min(accepted_by_steps) > 10);
}

TEST_CASE("no region that a forger claims or concedes turns a loss into a win") {
  amazons::Random random(16);
  std::array<int, 2> accepted{};
  for (int i = 0; i < 400; ++i) {
    Position position = small_position(random, 6);
    const Side winner = opponent(position.to_move());
    Counting counting(position, winner);
    Exhaustive truth;
    for (int attempt = 0; attempt < 20; ++attempt) {
      const bool claims = attempt % 2 == 0;
      const std::vector<Move> moves = random_run(position, winner, between(0, 3, random), random);
      std::string words = to_string(Square(between(0, 3, random), between(0, 3, random))) + ' ' +
                          std::to_string(moves.size());
      for (const Move move : moves) words += ' ' + to_string(move);
      ProofState state{position};
      if (!takes(words, [&](ProofLine& line) {
            claims ? counting.claim(state, line) : counting.concede(state, line);
          }))
        continue;
      accepted.at(attempt % 2) += state.spare != 0 ? 1 : 0;
      for (int spare = -3; spare <= 3; ++spare) {
        if (!truth.mover_wins(state.position, -state.spare - spare))
          REQUIRE_FALSE_MESSAGE(truth.mover_wins(position, -spare), to_fen(position), words);
      }
    }
  }
  CHECK(std::ranges::min(accepted) > 30);
}

const Lines& proof_of_4x4() {
  static const Lines lines = written(amazons::parse_fen("1qq1/q2q/Q2Q/1QQ1 w")).lines;
  return lines;
}

TEST_CASE("a proof with any line left out, or its end cut off, is refused there") {
  const Lines& whole = proof_of_4x4();
  REQUIRE(flaw_in(whole) == "");
  amazons::Random random(17);
  for (int i = 0; i < 200; ++i) {
    const int at = between(2, static_cast<int>(whole.size()) - 2, random);
    Lines lines = whole;
    lines.erase(lines.begin() + at);
    REQUIRE(flaw_in(lines) != "");
    if (whole[at].find("count") != std::string::npos) {
      const std::string reply = whole[at].substr(0, whole[at].find(' '));
      REQUIRE(flaw_in(lines).starts_with("line " + std::to_string(at + 1) + ", at "));
      REQUIRE(flaw_in(lines).ends_with("the reply " + reply + " is left out."));
    }
    REQUIRE(flaw_in({whole.begin(), whole.begin() + at}).ends_with("the proof is cut off."));
  }
  CHECK(lines_with(whole, "mirror") ==
        amazons::parse_fen(whole[1].substr(11)).legal_moves().size() / 2);
}

TEST_CASE("each flaw is named, with its position") {
  const auto flaw = [](const std::string& theorem, Lines lines) {
    lines.insert(lines.begin(), {"amazons-proof 1", theorem});
    return flaw_in(lines);
  };
  CHECK(flaw("white wins Q3q w", {"a1-d1/a1 count"}) == "");
  CHECK(flaw("white wins Q3q w", {"a1-b1/a1 count"}) ==
        "line 3, at *Q2q b: the count comes to 0, but the loser can reach 2 squares.");
  CHECK(flaw("white wins Q3q w", {"a1-e1/a1 count"}) ==
        "line 3, at Q3q w: a1-e1/a1 is illegal, since the amazon is blocked at e1.");
  CHECK(flaw("white wins Q3q w", {"pass count"}) ==
        "line 3, at Q3q w: white passes, but has no spare move.");
  CHECK(flaw("white wins Q3q w", {"a1-d1/a1 count", "end"}).ends_with("but more follows."));
  CHECK(flaw("white wins Q3q w", {"a1-d1/a1 known 0"}).ends_with("a number below 0 must be."));
  CHECK(flaw("white wins 2Q*q2 b", {"claim c1 2 c1-b1/c1 b1-a1/b1 concede e1 2 count"}) == "");
  CHECK(flaw("white wins 1Q1*q2 b", {"claim b1 2 b1-a1/b1 a1-c1/a1 concede e1 2 count"})
            .ends_with("at 1Q1*q2 b: a1-c1/a1 is illegal, since the amazon is blocked at b1."));
  CHECK(flaw("white wins 1Q*q2 b", {"claim b1 1 b1-a1/b1 concede d1 1 count"}) ==
        "line 3, at ***q2 b, where white has 1 spare move: the loser has more moves than 1 in the "
        "region of d1.");
  CHECK(flaw("white wins 2Qq1 b", {"count c1-b1/a1"}).ends_with("could let the loser through."));
  for (const char* line : {"checkpoint e1-d1/e1 a1-c1/a1", "checkpoint \re1-d1/e1\rcheckpoint z"})
    CHECK(flaw("black wins q3Q w", {"replies", line}).ends_with("the end of the line must be."));
  CHECK(flaw("white wins Q3q w", {"a1-b1/a1 replies", "checkpoint a1-d1/a1"})
            .ends_with("the checkpoint lacks a1-b1/a1."));
  CHECK(flaw("white wins 2Qq1 b", {"claim c1 0 count"}).ends_with("but the loser is in it."));
  CHECK(flaw("white wins Q2q b", {"count step a1"}).ends_with("1 squares to go to, but needs 3."));
  CHECK(flaw("white wins 1q1*Q2 b",
             {"replies", "b1-a1/b1 e1-f1/e1 count", "b1-a1/c1 mirror b1-a1/b1"})
            .ends_with("this is no mirror image of the position after b1-a1/b1."));
}

TEST_CASE("a known position must be the same, with as many spare moves") {
  amazons::Random random(18);
  for (int tried = 0, positions = 0; tried < 20; ++positions) {
    REQUIRE(positions < 1000);
    Lines lines = written(scattered(4, 4, {2, 2, 9}, random)).lines;
    const auto known = std::ranges::find_if(lines, [](const std::string& line) {
      return line.find("known") != std::string::npos && !line.ends_with(" 0");
    });
    if (known == lines.end()) continue;
    *known = known->substr(0, known->rfind(' ')) + " 0";
    CHECK(flaw_in(lines).ends_with("this is not the known position 0."));
    ++tried;
  }
  Lines lines{"amazons-proof 1",
              "white wins Q2*q1*q1 b",
              "replies",
              "e1-f1/e1 claim a1 2 a1-b1/a1 b1-c1/b1 concede f1 0 concede h1 1 pass replies",
              "end",
              "h1-i1/h1 claim a1 2 a1-b1/a1 b1-c1/b1 concede e1 1 concede i1 0 pass known 0",
              "end"};
  CHECK(flaw_in(lines) == "");
  lines[5] = "h1-i1/h1 claim a1 1 a1-b1/a1 concede i1 0 pass concede e1 1 known 0";
  CHECK(flaw_in(lines).ends_with("this is not the known position 0."));
}

TEST_CASE("checking goes on from a checkpoint, in the whole proof or in one that begins there") {
  amazons::Random random(19);
  int resumed = 0;
  for (int i = 0; i < 500; ++i) {
    const Position position =
        i == 0 ? amazons::parse_fen("1qq1/q2q/Q2Q/1QQ1 w") : small_position(random, 9);
    INFO(to_fen(position));
    // With so little memory, it soon has to forget what it has written.
    const Lines whole = written(position, {}, i % 2 == 0 ? 2048 : 1).lines;
    ProofChecker first;
    int checkpoints = 0;
    for (const std::string& line : whole) {
      if (!first.read(line) || ++checkpoints > 4) continue;
      ++resumed;
      INFO(line);
      ProofChecker later;
      later.resume(first.checkpoint());
      REQUIRE(flaw_in(whole, later) == "");
      Questions from;
      std::istringstream words(line.substr(line.find(' ')));
      for (std::string word; words >> word;) from.proof_from.push_back(amazons::parse_move(word));
      Lines rest = written(position, from).lines;
      REQUIRE(rest.at(2) == line);
      REQUIRE(flaw_in(rest, later) == "");
      REQUIRE(flaw_in(rest) != "");
      rest.pop_back();
      REQUIRE(flaw_in(rest, later) != "");
    }
  }
  CHECK(resumed > 50);
}

}  // namespace
}  // namespace otrera
