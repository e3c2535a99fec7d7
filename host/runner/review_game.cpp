#include "runner/review_game.hpp"

namespace amazons::host {

GameReview review_game(const GameRecord& game, EngineClient& engine, const SearchLimits& search,
                       const std::function<void()>& on_answer) {
  GameReview review(game);
  while (!review.done()) {
    const BestMove answer = engine.analyse(review.next_position(), search);
    if (!answer.score && review.answers().empty())
      throw InputError("{} gives no scores, so no mistake can be found. Choose another --engine.",
                       engine.built().spec.name);
    review.add(answer);
    on_answer();
  }
  return review;
}

GameReview review_game(const GameRecord& game, const BuiltBot& engine, const SearchLimits& search) {
  EngineClient client(engine);
  return review_game(game, client, search, [] {});
}

}  // namespace amazons::host
