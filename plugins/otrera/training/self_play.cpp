#include "training/self_play.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <ranges>

#include "evaluation/evaluator.hpp"

namespace otrera {

namespace {

using amazons::Random;

// A position learns this much from the rest of the game, and the remainder from its best move.
constexpr float kLambda = 0.75F;

// A search asks about bad moves too, so the games must hold some: one in so many.
constexpr std::size_t kMovesPerRandomMove = 50;
constexpr std::size_t kMovesPerOtherCandidate = 7;

constexpr std::size_t kMostAmazons = 8;  // The nets turn out to cope with twice as many.

constexpr std::size_t kArrowsTriedPerStep = 2;
constexpr std::size_t kArrowLessons = 3;

Position odd_board(Random& random) {
  const auto side_length = [&] { return static_cast<int>(kNetBoardSize - random.below(7)); };
  const int width = side_length();
  Position board(width, side_length());
  std::vector<Square> squares;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) squares.emplace_back(x, y);
  }
  random.shuffle(squares);
  const std::size_t white = 1 + random.below(std::min(kMostAmazons, squares.size() / 4));
  const std::size_t black = random.below(4) == 0 ? 1 + random.below(white) : white;
  for (std::size_t i = 0; i < white + black; ++i) {
    board.set(squares[i], i < white ? Cell::white : Cell::black);
  }
  return board;
}

Position opening(Random& random) {
  constexpr std::size_t kOn10x10 = 10;
  constexpr std::size_t kOn8x8 = 7;
  constexpr std::size_t kOnOddBoards = 3;
  const std::size_t kind = random.below(kOn10x10 + kOn8x8 + kOnOddBoards);
  Position position = kind < kOn10x10 ? amazons::standard_start()
                      : kind < kOn10x10 + kOn8x8
                          ? amazons::parse_fen("2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w")
                          : odd_board(random);
  for (std::size_t plies = random.below(5); plies > 0 && position.has_move(); --plies) {
    position.play(random_move(position, random));
  }
  return position;
}

class Game {
 public:
  Game(const Weights& weights, SelfPlay settings, std::uint64_t seed)
      : settings_(settings),
        random_(seed),
        position_(opening(random_)),
        judge_(weights, position_) {}

  Lessons play() {
    std::vector<Forecast> played;
    Appraisal now = judge_.appraise(position_);
    while (!now.settled) {
      if (random_.below(settings_.positions_per_policy_lesson) == 0) teach_policy();
      std::vector<Tried> tried;
      for (const Choice& choice : candidates()) tried.push_back(try_move(choice.move));
      Tried chosen = std::ranges::max(tried, {}, &Tried::worth);
      lessons_.values.push_back({position_, -chosen.after.forecast});
      if (random_.below(kMovesPerOtherCandidate) == 0) chosen = tried[random_.below(tried.size())];
      if (random_.below(kMovesPerRandomMove) == 0)
        chosen = try_move(random_move(position_, random_));
      played.push_back(-chosen.after.forecast);
      position_.play(chosen.move);
      now = chosen.after;
    }
    pass_back(now.forecast, played);
    return std::move(lessons_);
  }

 private:
  struct Tried {
    Move move;
    Appraisal after;

    float worth() const { return -after.forecast.worth(); }
  };

  Tried try_move(Move move) {
    position_.play(move);
    const Appraisal after = judge_.appraise(position_);
    position_.undo(move);
    return {move, after};
  }

  // Only the surprise in what followed a move is passed back, so a bad move does not count against
  // the position that it was played in.
  void pass_back(Forecast later, const std::vector<Forecast>& played) {
    for (std::size_t i = played.size(); i-- > 0;) {
      Forecast& target = lessons_.values[i].target;
      target.lead += kLambda * (-later.lead - played[i].lead);
      target.outcome =
          std::clamp(target.outcome + kLambda * (-later.outcome - played[i].outcome), -1.0F, 1.0F);
      later = target;
    }
  }

  std::vector<Choice> choices_after(Move base, std::size_t most) {
    const std::span<const Choice> all = judge_.choices_after(position_, base);
    return {all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(most, all.size()))};
  }

  std::vector<Choice> candidates() {
    std::vector<Choice> moves;
    for (const Choice& step : choices_after(kNoMove, settings_.candidates / 2)) {
      for (const Choice& arrow : choices_after(step.move, settings_.candidates / 2)) {
        moves.push_back({arrow.move, step.chance * arrow.chance});
      }
    }
    std::ranges::stable_sort(moves, std::greater(), &Choice::chance);
    moves.resize(std::min(moves.size(), settings_.candidates));
    return moves;
  }

  // The policy learns to foresee the value net: for all steps, and for the arrows of the best few.
  void teach_policy() {
    std::vector<Move> steps;
    list_choices(position_, kNoMove, steps);
    std::vector<float> worths;
    for (const Move step : steps | std::views::drop(1)) {
      float best = std::numeric_limits<float>::lowest();
      for (const Choice& arrow : choices_after(step, kArrowsTriedPerStep)) {
        best = std::max(best, try_move(arrow.move).worth());
      }
      worths.push_back(best);
    }
    lessons_.steps.push_back(make_policy_lesson(position_, steps, worths));

    for (const Choice& step : choices_after(kNoMove, kArrowLessons)) {
      std::vector<Move> arrows;
      list_choices(position_, step.move, arrows);
      worths.clear();
      for (const Move move : arrows | std::views::drop(1)) {
        worths.push_back(try_move(move).worth());
      }
      lessons_.arrows.push_back(make_policy_lesson(position_, arrows, worths));
    }
  }

  SelfPlay settings_;
  Random random_;
  Position position_;
  Evaluator judge_;
  Lessons lessons_;
};

}  // namespace

Lessons play_one_game(const Weights& weights, SelfPlay settings, std::uint64_t seed) {
  return Game(weights, settings, seed).play();
}

}  // namespace otrera
