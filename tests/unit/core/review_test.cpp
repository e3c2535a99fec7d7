#include "core/review/judgement.hpp"

#include <doctest/doctest.h>

namespace amazons::host {
namespace {

TEST_CASE("a move is judged by how far the outlook falls") {
  const Move best{{0, 0}, {0, 1}, {0, 0}};
  const Move played{{0, 0}, {1, 1}, {0, 0}};
  const auto judged = [&](Score before, Score after_for_mover) {
    return judge_move({before, {best}}, played, {reversed(after_for_mover)});
  };
  CHECK_FALSE(judged({100}, {50}));
  CHECK(judged({100}, {-50}) == Judgement::inaccuracy);
  CHECK(judged({100}, {-200}) == Judgement::mistake);
  CHECK(judged({100}, {-500}) == Judgement::blunder);
  CHECK(judged({3, true}, {-3, true}) == Judgement::blunder);
  CHECK_FALSE(judged({3000}, {2000}));
  CHECK_FALSE(judged({-200}, {-5, true}));
  CHECK_FALSE(judge_move({Score{100}, {best}}, best, {Score{900}}));
  CHECK_FALSE(judge_move({std::nullopt, {best}}, played, {Score{900}}));
}

}  // namespace
}  // namespace amazons::host
