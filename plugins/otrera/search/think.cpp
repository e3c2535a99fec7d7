#include "search/think.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <cmath>
#include <thread>

#include "endgame/solver.hpp"
#include "search/budget.hpp"
#include "search/lines.hpp"

namespace otrera {

namespace {

using std::chrono::milliseconds;

constexpr milliseconds kReportInterval{250};
constexpr int kWalksPerLook = 32;  // At the best line, which costs as much as a walk.

// Proofs of more contested squares than this are out of reach in a second. Each square fewer takes
// about a third of the time.
constexpr double kProvableInASecond = 20;
constexpr double kEffortPerSquare = 3;

// A short search first gives the solver a good move to start with, and a last one is left in case
// it fails. These are parts of the budget.
constexpr double kProofBegins = 0.15;
constexpr double kProofEnds = 0.75;
constexpr int kMostWalksBeforeProof = 400;
constexpr std::int64_t kMostProofNodesUnlimited = 5'000'000;  // Then `go infinite` wants lines.

// In squares looked at, for each room.
constexpr std::int64_t kFillingEffortPerMicrosecond = 5;
constexpr std::int64_t kLeastFillingEffort = 5000;
constexpr std::int64_t kMostFillingEffort = 500'000;

class Think {
 public:
  Think(Mind& mind, amazons::Turn& turn)
      : mind_(mind),
        settings_(mind.settings),
        turn_(turn),
        position_(turn.position()),
        tree_(mind.tree),
        walker_(mind.walkers.front()),
        contested_(contested_squares(position_)),
        budget_(turn.request(), contested_),
        nodes_before_(walker_.evaluator().nodes()) {}

  Move choose_move() {
    if (const auto move = fill()) return *move;
    if (settings_.level.most_walks == 0 && !settings_.solve) return guess();
    if (is_worth_proving()) {
      search(kProofBegins, kMostWalksBeforeProof);
      if (const auto move = prove()) return *move;
    }
    // A lost game needs only a move that is hard to answer.
    const int most_walks = settings_.level.most_walks;
    if (!settings_.solve) search(1, proven_ ? std::min(most_walks, kMostWalksAlone) : most_walks);
    return report_lines();
  }

 private:
  std::int64_t nodes() const {
    return walker_.evaluator().nodes() - nodes_before_ +
           other_nodes_.load(std::memory_order_relaxed);
  }

  std::optional<Move> fill() {
    const std::int64_t effort = std::clamp(kFillingEffortPerMicrosecond * budget_.microseconds(),
                                           kLeastFillingEffort, kMostFillingEffort);
    const auto count = count_walled(position_, mind_.filler, effort);
    if (!count) return std::nullopt;
    const auto& [mine, theirs, doors_matter] = *count;
    if (mine.sure > theirs.most) proven_ = theirs.most + 1;
    if (theirs.sure >= mine.most) proven_ = -mine.most;
    if (!proven_ && (doors_matter || settings_.solve)) return std::nullopt;
    report({{mine.first.value()}, forecast_of(*count), 1}, 0);
    return mine.first;
  }

  Move guess() {
    amazons::Random random(turn_.seed());
    Move move = kNoMove;
    while (move.arrow == kNowhere) {
      float left = static_cast<float>(random.below(1 << 20)) / (1 << 20);
      for (const Choice& choice :
           walker_.evaluator().choices_after(position_, move, settings_.level.sharpness)) {
        move = choice.move;
        if ((left -= choice.chance) < 0) break;
      }
    }
    return move;
  }

  bool is_worth_proving() const {
    const double seconds = 1e-6 * static_cast<double>(budget_.microseconds() + 1);
    return settings_.solve ||
           (settings_.level.proves &&
            contested_ <= kProvableInASecond + std::log(seconds) / std::log(kEffortPerSquare));
  }

  // Returns a winning move, if it proves one.
  std::optional<Move> prove() {
    const amazons_request& request = turn_.request();
    const bool unlimited = request.budget_ms == 0 && request.nodes == 0;
    Line line = best_lines(tree_, 1).front();
    const SolverSetup setup{settings_.solver_bytes(),
                            [&](std::int64_t more) {
                              other_nodes_ += more;
                              if (settings_.solve) return budget_.spent(nodes()) >= 1;
                              return budget_.spent(nodes()) >= kProofEnds ||
                                     (unlimited && nodes() > kMostProofNodesUnlimited);
                            },
                            // A game wants the best win, but any will do for a proof.
                            settings_.solve ? std::nullopt : std::optional(line.moves.front())};
    const auto proof = solve(position_, setup);
    if (!proof) return std::nullopt;
    // Each move fills a square, so the game cannot last longer than this.
    const int empty = empty_squares(Bitboards(position_));
    proven_ = proof->mover_wins ? (empty + 1) / 2 : -(empty / 2);
    if (!proof->move) return std::nullopt;
    if (proof->move != line.moves.front()) line.moves = {*proof->move};
    report(line, 0);
    return proof->move;
  }

  void search(double part_of_budget, int most_walks) {
    make_room_and_find_a_move();
    for (int walks = 0; !is_done(part_of_budget, walks, most_walks);) {
      make_room_and_find_a_move();
      std::vector<std::jthread> helpers;
      for (std::size_t i = 1; i < settings_.threads && most_walks > kMostWalksAlone; ++i) {
        helpers.emplace_back([this, i](const std::stop_token& stop) { help(i, stop); });
      }
      do {
        walker_.walk();
      } while (!tree_.is_full() && !is_done(part_of_budget, ++walks, most_walks));
    }
  }

  void make_room_and_find_a_move() {
    if (tree_.is_full()) tree_.keep(tree_.root());
    while (best_lines(tree_, 1).empty()) walker_.walk();
  }

  void help(std::size_t number, const std::stop_token& stop) {
    Walker& walker = mind_.walkers[number];
    while (!stop.stop_requested() && !tree_.is_full()) {
      const std::int64_t before = walker.evaluator().nodes();
      walker.walk();
      other_nodes_.fetch_add(walker.evaluator().nodes() - before, std::memory_order_relaxed);
    }
  }

  bool is_done(double part_of_budget, int walks, int most_walks) {
    if (walks >= most_walks || budget_.spent(nodes()) >= part_of_budget) return true;
    if (walks % kWalksPerLook != 0) return false;
    if (budget_.elapsed() > last_report_ + kReportInterval) report_lines();
    const Line best = best_lines(tree_, 1).front();
    const std::int64_t depth = turn_.request().depth;
    // A line can stay short because the game ends, so a depth is also worth a number of visits.
    return (depth > 0 && (std::ssize(best.moves) >= depth || walks >= kWalksPerDepth * depth)) ||
           (walks > 0 && budget_.is_enough(nodes(), best.share));
  }

  Move report_lines() {
    last_report_ = budget_.elapsed();
    std::vector<Line> lines = best_lines(tree_, settings_.lines);
    std::ranges::sort(lines.begin() + 1, lines.end(), std::greater(),
                      [](const Line& line) { return line.forecast.lead; });
    for (int i = 0; i < std::ssize(lines); ++i) report(lines[i], i);
    return lines.front().moves.front();
  }

  void report(const Line& line, int rank) const {
    turn_.report({.depth = static_cast<int>(line.moves.size()),
                  .nodes = nodes(),
                  .score = proven_.value_or(std::lround(100 * line.forecast.lead)),
                  .proven = proven_.has_value(),
                  .line = line.moves,
                  .line_number = settings_.lines > 1 ? rank + 1 : 0});
  }

  static constexpr int kMostWalksAlone = 5000;
  static constexpr std::int64_t kWalksPerDepth = 20'000;

  Mind& mind_;
  const Settings& settings_;
  amazons::Turn& turn_;
  const Position& position_;
  Tree& tree_;
  Walker& walker_;
  int contested_;
  Budget budget_;
  std::int64_t nodes_before_;
  std::atomic<std::int64_t> other_nodes_ = 0;  // Of the helpers and the solver.
  std::optional<int> proven_;                  // A win within so many moves, or a loss if negative.
  std::chrono::steady_clock::duration last_report_{};
};

}  // namespace

Move think(Mind& mind, amazons::Turn& turn) { return Think(mind, turn).choose_move(); }

}  // namespace otrera
