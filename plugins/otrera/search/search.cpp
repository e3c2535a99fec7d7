#include "search/search.hpp"

#include <algorithm>
#include <amazons/random.hpp>
#include <cmath>
#include <thread>

#include "endgame/solver.hpp"
#include "search/proof_guide.hpp"
#include "search/pv_lines.hpp"
#include "search/search_moves.hpp"
#include "search/time_manager.hpp"

namespace otrera {

namespace {

using std::chrono::milliseconds;

constexpr milliseconds kReportInterval{250};
// Several lines are asked for by someone who is watching, and who should not have to wait.
constexpr milliseconds kFirstReportOfLines{5};
constexpr int kPlayoutsPerPvCheck = 256;  // Finding the best line costs as much as many playouts.
constexpr int kPlayoutsPerClockCheck = 4;

// The solver can prove about this many contested squares in a second. Each further square takes
// about three times as long.
constexpr double kSquaresSolvedInASecond = 20;
constexpr double kTimeFactorPerSquare = 3;

// The solver runs between these two fractions of the budget. The search before it finds a good move
// for it to try first, and the search after it chooses a move if no win was proven.
constexpr double kProofBegins = 0.15;
constexpr double kProofEnds = 0.75;
constexpr int kMaxPlayoutsBeforeProof = 400;
// Without a limit the solver still gives up here, so that `go infinite` reports lines.
constexpr std::int64_t kMaxProofNodesWhenUnlimited = 5'000'000;

// The filler's effort is the number of squares that it may look at in each region.
constexpr std::int64_t kFillingEffortPerMicrosecond = 5;
constexpr std::int64_t kMinFillingEffort = 5000;
constexpr std::int64_t kMaxFillingEffort = 500'000;

class MoveSearch {
 public:
  MoveSearch(SearchState& state, amazons::Turn& turn)
      : state_(state),
        settings_(state.settings),
        turn_(turn),
        position_(turn.position()),
        tree_(state.tree),
        worker_(state.workers.front()),
        contested_(contested_squares(position_)),
        time_(turn.request(), contested_),
        nodes_before_(worker_.evaluator().nodes()) {}

  Move choose_move() {
    const bool needs_solver = settings_.solve && settings_.solving.asks_for_more();
    if (const auto move = needs_solver ? std::nullopt : filling_move()) return *move;
    if (settings_.level.max_playouts == 0 && !settings_.solve) return sample_policy();
    if (should_try_solver()) {
      search(kProofBegins, kMaxPlayoutsBeforeProof);
      if (settings_.lines > 1) report_lines();  // The solver is silent while it works.
      if (const auto move = prove()) return *move;
    }
    // After a proven loss, a short search is enough to find a move that is hard to answer.
    const int max_playouts = settings_.level.max_playouts;
    if (!settings_.solve)
      search(1, proven_ || listed_moves_lose_ ? std::min(max_playouts, kMaxSingleThreadPlayouts)
                                              : max_playouts);
    return report_lines();
  }

 private:
  std::int64_t nodes() const {
    return worker_.evaluator().nodes() - nodes_before_ +
           other_nodes_.load(std::memory_order_relaxed);
  }

  std::vector<PvLine> lines_of_tree(std::size_t count) const {
    return best_lines(tree_, count, settings_.constants());
  }

  // If the sides are separated, returns the next move that fills one of the mover's regions.
  std::optional<Move> filling_move() {
    // A rating must not depend on the time that it is given.
    const std::int64_t effort =
        settings_.rating != 0 ? kMinFillingEffort
                              : std::clamp(kFillingEffortPerMicrosecond * time_.microseconds(),
                                           kMinFillingEffort, kMaxFillingEffort);
    const auto count = count_separated(position_, state_.filler, effort);
    if (!count) return std::nullopt;
    const auto& [mine, theirs, blockers_matter] = *count;
    if (!is_allowed(mine.first.value_or(kNoMove), state_.search_moves)) return std::nullopt;
    if (const auto wins = count->mover_wins()) proven_ = *wins ? theirs.at_most + 1 : -mine.at_most;
    if (!proven_ && (blockers_matter || settings_.solve)) return std::nullopt;
    report({{mine.first.value()}, value_of(*count), 1}, 0);
    return mine.first;
  }

  // Samples a step from the policy, and then one of its arrows.
  Move sample_policy() {
    amazons::Random random(turn_.seed());
    std::vector<PolicyMove> allowed;
    Move move = kNoMove;
    while (move.arrow == kNoSquare) {
      float left = static_cast<float>(random.below(1 << 20)) / (1 << 20);
      const auto policy =
          worker_.evaluator().policy_after(position_, move, settings_.level.inverse_temperature);
      for (const PolicyMove& entry : allowed_part(policy, state_.search_moves, allowed)) {
        move = entry.move;
        if ((left -= entry.prior) < 0) break;
      }
    }
    return move;
  }

  bool should_try_solver() const {
    const double seconds = 1e-6 * static_cast<double>(time_.microseconds() + 1);
    return settings_.solve ||
           (settings_.level.uses_solver &&
            contested_ <=
                kSquaresSolvedInASecond + std::log(seconds) / std::log(kTimeFactorPerSquare));
  }

  bool must_stop_proving() const {
    if (settings_.solve) return time_.fraction_used(nodes()) >= 1;
    const bool unlimited = turn_.request().budget_ms == 0 && turn_.request().nodes == 0;
    return time_.fraction_used(nodes()) >= kProofEnds ||
           (unlimited && nodes() > kMaxProofNodesWhenUnlimited);
  }

  std::optional<Solution> run_solver(const Position& position, std::optional<Move> preferred) {
    SolverOptions options{settings_.solver_bytes(),
                          [&](std::int64_t more) {
                            // Solve's guides poll between their own playouts, which count too.
                            other_nodes_ +=
                                settings_.solve ? std::max(more, kPlayoutsPerPoll) : more;
                            return must_stop_proving();
                          },
                          preferred};
    options.guides.clear();
    for (SearchWorker& worker : state_.workers)
      options.guides.push_back(settings_.solve
                                   ? guide_by_search(position, settings_.nets(kind_of(position_)),
                                                     settings_.tree_bytes() / settings_.threads)
                                   : guide_by_net(worker.evaluator()));
    if (!settings_.level.is_full_strength()) options.guides.resize(1);
    return settings_.solve ? solve_aloud(position, std::move(options), settings_.solving, turn_)
                           : solve(position, options);
  }

  // Solves the position after each listed move in turn. It can prove only a win, since the moves
  // that are not listed might save the game.
  std::optional<Solution> solve_listed_moves(Move best) {
    if (settings_.solve && !settings_.solving.checkpoint.empty())
      throw std::runtime_error("a Checkpoint is of all moves. Leave it or searchmoves out.");
    if (settings_.solve && settings_.solving.asks_for_more())
      throw std::runtime_error(
          "AllMoves, Margin and Proof are of all moves. Leave searchmoves out.");
    std::vector<Move> open = state_.search_moves;
    std::iter_swap(std::ranges::find(open, best), open.end() - 1);
    for (; !open.empty(); open.pop_back()) {
      Position after = position_;
      after.play(open.back());
      if (!after.has_move()) return Solution{true, open.back()};
      const auto proof = must_stop_proving() ? std::nullopt : run_solver(after, std::nullopt);
      if (!proof) break;
      if (!proof->mover_wins) return Solution{true, open.back()};
    }
    listed_moves_lose_ = open.empty();
    if (!open.empty() && open.size() < state_.search_moves.size()) {
      // The search must not choose a move that is known to lose.
      state_.search_moves = std::move(open);
      for (SearchWorker& worker : state_.workers) worker.limit_root_to(state_.search_moves);
      tree_.clear();
      prepare_tree();
    }
    return std::nullopt;
  }

  // Returns a winning move, if it proves one.
  std::optional<Move> prove() {
    PvLine line = lines_of_tree(1).front();
    // In a game, prefer the search's best move among the wins. For Solve, any win will do.
    const Move best = line.moves.front();
    const auto proof =
        state_.search_moves.empty()
            ? run_solver(position_, settings_.solve ? std::nullopt : std::optional(best))
            : solve_listed_moves(best);
    if (!proof) return std::nullopt;
    // Each move fills a square, so the game cannot last longer than this.
    const int empty = Board(position_).empty_squares();
    proven_ = proof->mover_wins ? (empty + 1) / 2 : -(empty / 2);
    if (!proof->move) return std::nullopt;
    if (proof->move != line.moves.front()) line.moves = {*proof->move};
    line.visit_share = 1;
    report(line, 0);
    return proof->move;
  }

  void search(double budget_fraction, int max_playouts) {
    prepare_tree();
    for (int playouts = 0; !is_done(budget_fraction, playouts, max_playouts);) {
      prepare_tree();
      std::vector<std::jthread> helpers;
      for (std::size_t i = 1; i < settings_.threads && max_playouts > kMaxSingleThreadPlayouts;
           ++i) {
        helpers.emplace_back([this, i](const std::stop_token& stop) { run_helper(i, stop); });
      }
      do {
        worker_.run_playout();
      } while (!tree_.is_full() && !is_done(budget_fraction, ++playouts, max_playouts));
    }
  }

  // Prunes a full tree, and makes sure that there is a move to play however soon the search stops.
  void prepare_tree() {
    if (tree_.is_full()) tree_.keep_subtree(tree_.root());
    while (lines_of_tree(1).empty()) worker_.run_playout();
  }

  void run_helper(std::size_t number, const std::stop_token& stop) {
    SearchWorker& worker = state_.workers[number];
    while (!stop.stop_requested() && !tree_.is_full()) {
      const std::int64_t before = worker.evaluator().nodes();
      worker.run_playout();
      other_nodes_.fetch_add(worker.evaluator().nodes() - before, std::memory_order_relaxed);
    }
  }

  bool is_done(double budget_fraction, int playouts, int max_playouts) {
    if (playouts >= max_playouts) return true;
    const bool is_due = playouts % kPlayoutsPerClockCheck == 0 || turn_.request().nodes > 0 ||
                        !worker_.evaluator().uses_nets();
    if (is_due && time_.fraction_used(nodes()) >= budget_fraction) return true;
    if (playouts % kPlayoutsPerPvCheck != 0) return false;
    if (time_.elapsed() > next_report_) report_lines();
    const PvLine best = lines_of_tree(1).front();
    const std::int64_t depth = turn_.request().depth;
    // A line can stay short because the game ends, so a depth limit also limits the playouts.
    return (depth > 0 &&
            (std::ssize(best.moves) >= depth || playouts >= kPlayoutsPerDepth * depth)) ||
           (playouts > 0 && time_.can_stop_early(nodes(), best.visit_share));
  }

  Move report_lines() {
    next_report_ = time_.elapsed() + kReportInterval;
    std::vector<PvLine> lines = lines_of_tree(settings_.lines);
    std::ranges::sort(lines.begin() + 1, lines.end(), std::greater(),
                      [](const PvLine& line) { return line.value.lead; });
    for (int i = 0; i < std::ssize(lines); ++i) report(lines[i], i);
    return lines.front().moves.front();
  }

  std::string remark() const {
    if (listed_moves_lose_) return "every listed move loses";
    return proven_ && settings_.shows_regions ? describe_regions(position_, state_.filler) : "";
  }

  void report(const PvLine& line, int rank) const {
    // The closest loss is by half a square.
    const float lead = listed_moves_lose_ ? std::min(line.value.lead, -0.5F) : line.value.lead;
    turn_.report({.depth = static_cast<int>(line.moves.size()),
                  .nodes = nodes(),
                  .score = proven_.value_or(std::lround(100 * lead)),
                  .proven = proven_.has_value(),
                  .line = line.moves,
                  .line_number = settings_.lines > 1 ? rank + 1 : 0,
                  .text = rank == 0 || listed_moves_lose_ ? remark() : "",
                  .share = line.visit_share});
  }

  static constexpr int kMaxSingleThreadPlayouts = 5000;
  static constexpr std::int64_t kPlayoutsPerDepth = 20'000;

  SearchState& state_;
  const Settings& settings_;
  amazons::Turn& turn_;
  const Position& position_;
  Tree& tree_;
  SearchWorker& worker_;
  int contested_;
  TimeManager time_;
  std::int64_t nodes_before_;
  std::atomic<std::int64_t> other_nodes_ = 0;  // Counted by the helper threads and the solver.
  std::optional<int> proven_;  // A proven win within this many moves, or a loss if negative.
  bool listed_moves_lose_ = false;
  std::chrono::steady_clock::duration next_report_ =
      settings_.lines > 1 ? kFirstReportOfLines : kReportInterval;
};

}  // namespace

Move search_best_move(SearchState& state, amazons::Turn& turn) {
  return MoveSearch(state, turn).choose_move();
}

}  // namespace otrera
