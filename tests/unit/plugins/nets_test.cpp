#include <doctest/doctest.h>

#include <amazons/fen.hpp>
#include <amazons/notation.hpp>
#include <amazons/random.hpp>
#include <fstream>

#include "evaluation/evaluator.hpp"
#include "search/engine.hpp"

namespace otrera {
namespace {

TEST_CASE("weights read back, and only whole, of their version and of their sizes") {
  const std::string bytes(roomy_weights_file());
  CHECK(bytes.size() + crowded_weights_file().size() + level_weights_file().size() < 8'000'000);
  CHECK((to_bytes(weights_from_bytes(bytes)) == bytes));
  CHECK_THROWS(weights_from_bytes(bytes.substr(0, bytes.size() - 1)));
  const std::size_t sizes = bytes.find('\n') + 1;
  for (const std::size_t digit : {sizes - 2, sizes, sizes + 2}) {
    for (const char other : {'1', '4', '9', ' ', 'x'}) {
      if (other != bytes[digit])
        CHECK_THROWS(weights_from_bytes(std::string(bytes).replace(digit, 1, 1, other)));
    }
  }
}

void check_that_a_cornered_side_is_losing(const Weights& weights) {
  const auto lead_in = [&](const char* fen) {
    const Position position = amazons::parse_fen(fen);
    return Evaluator(Nets(weights), position).evaluate(position).value.lead;
  };
  const float cornered = lead_in("QQ*5/QQ*5/1**5/1q6/4q3/8/2q3q1/8 w");
  CHECK(cornered < -5);
  CHECK(lead_in("qq*5/qq*5/1**5/1Q6/4Q3/8/2Q3Q1/8 b") == cornered);
}

TEST_CASE("the net sees that a cornered side is losing, whichever colour it has") {
  check_that_a_cornered_side_is_losing(weights_from_bytes(roomy_weights_file()));
  check_that_a_cornered_side_is_losing(weights_from_bytes(crowded_weights_file()));
}

TEST_CASE("a board has the crowded weights if it has under eight squares for each amazon") {
  const auto has_roomy_nets = [](const char* fen) {
    return &best_nets(kind_of(amazons::parse_fen(fen))) == &best_nets(BoardKind::roomy);
  };
  CHECK(has_roomy_nets("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w"));
  CHECK(has_roomy_nets("2q2q2/********/q******q/********/********/Q******Q/********/2Q2Q2 w"));
  CHECK_FALSE(has_roomy_nets("2q2q2/8/q6q/8/8/Q6Q/8/2QQ1Q2 w"));
  CHECK_FALSE(has_roomy_nets("qqqqqqqqqq/10/10/10/10/10/10/10/10/QQQQQQQQQQ w"));
  CHECK(has_roomy_nets("qqqqqqqqqq/10/10/10/10/10/10/10/10/10/QQQQQQQQQQ w"));
}

TEST_CASE("an engine does not take its weights to the other kind of board") {
  const Engine engine({}, amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w"));
  CHECK(engine.can_play(amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/3Q1Q2 w")));
  CHECK_FALSE(engine.can_play(amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2QQ1Q2 w")));
}

TEST_CASE("the weights of each release open, and keep their meaning") {
  for (const std::string release : {"1.0", "1.1", "2.0"}) {
    CAPTURE(release);
    std::ifstream file(RELEASED_FOLDER "/" + release + "/weights.bin", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    CHECK_THROWS(weights_from_bytes(bytes.substr(0, bytes.size() - 1)));
    CHECK((bytes == level_weights_file()) == (release == "1.0"));
    check_that_a_cornered_side_is_losing(weights_from_bytes(bytes));
  }
}

TEST_CASE("stored weights give the values and the priors that their release gave") {
  struct Answer {
    std::string release;
    const char* fen;
    float lead;
    float outcome;
    const char* favourite;
    float step_prior;
    float arrow_prior;
  };
  for (const Answer& answer : std::to_array<Answer>({
           {"1.0", "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w", 0.327F, 0.049F, "d1-d9/e9", 0.074F,
            0.059F},
           {"1.0", "2q5/1*2*q2/q2*3q/2Q*4/3*1*2/Q4*1Q/2*5/5Q2 b", 0.580F, 0.076F, "a6-e2/e1",
            0.402F, 0.201F},
           {"1.1", "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w", 0.377F, 0.055F, "d1-d9/e9", 0.077F,
            0.062F},
           {"1.1", "2q5/1*2*q2/q2*3q/2Q*4/3*1*2/Q4*1Q/2*5/5Q2 b", -0.009F, 0.022F, "a6-e2/g2",
            0.309F, 0.188F},
           {"2.0", "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w", 0.494F, 0.076F, "d1-d8/b6", 0.398F,
            0.941F},
           {"2.0", "2q5/1*2*q2/q2*3q/2Q*4/3*1*2/Q4*1Q/2*5/5Q2 b", 0.311F, 0.066F, "h6-h4/g4",
            0.395F, 0.999F},
       })) {
    INFO(answer.release, " ", answer.fen);
    const Nets nets(read_weights(RELEASED_FOLDER "/" + answer.release + "/weights.bin"));
    const Position position = amazons::parse_fen(answer.fen);
    Evaluator evaluator(nets, position);
    const Value value = evaluator.evaluate(position).value;
    CHECK(std::abs(value.lead - answer.lead) < 0.002);
    CHECK(std::abs(value.outcome - answer.outcome) < 0.002);
    const PolicyMove step = evaluator.policy_after(position, kNoMove).front();
    const PolicyMove arrow = evaluator.policy_after(position, step.move).front();
    CHECK(to_string(arrow.move) == answer.favourite);
    CHECK(std::abs(step.prior - answer.step_prior) < 0.004);
    CHECK(std::abs(arrow.prior - answer.arrow_prior) < 0.004);
  }
}

TEST_CASE("arrows get the same scores from stored keys, and after other boards") {
  amazons::Random random(1);
  Position position = amazons::standard_start();
  Evaluator fresh(best_nets(BoardKind::roomy), position);
  Evaluator used(best_nets(BoardKind::roomy), position);
  const auto scores_of = [](std::span<const PolicyMove> policy) {
    std::vector<float> scores;
    for (const PolicyMove& entry : policy) scores.push_back(entry.score);
    return scores;
  };
  for (; position.has_move(); position.play(random_move(position, random))) {
    const Move step = fresh.policy_after(position, kNoMove).back().move;
    const std::vector<float> expected = scores_of(fresh.policy_after(position, step));
    const std::span<const SquareKey> keys = fresh.keys_of(position);
    REQUIRE(scores_of(used.policy_after(position, step, 1, nullptr, keys.data())) == expected);
    REQUIRE(scores_of(used.policy_after(position, step)) == expected);
  }
}

}  // namespace
}  // namespace otrera
