#include "runner/review_game.hpp"

namespace amazons::host {

GameReview review_game(const GameRecord& game, const BuiltBot& engine, const SearchLimits& search) {
  GameReview review(game);
  EngineClient client(engine);
  while (!review.done()) {
    const BestMove answer = client.analyse(review.next_position(), search);
    if (!answer.score && review.answers().empty())
      throw InputError("{} gives no scores, so no mistake can be found. Choose another --engine.",
                       engine.spec.name);
    review.add(answer);
  }
  return review;
}

}  // namespace amazons::host
