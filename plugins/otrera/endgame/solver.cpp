#include "endgame/solver.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <utility>

#include "endgame/proof_file.hpp"
#include "endgame/transposition_table.hpp"

namespace otrera {

namespace {

constexpr std::int64_t kEffortPerOwnRegion = 100'000;
constexpr std::int64_t kNodesBetweenReports = 30'000'000;
constexpr std::int64_t kNodesBetweenCheckpoints = 600'000'000;
// A smaller proof is over before threads could start.
constexpr std::int64_t kNodesBeforeHelp = 20'000;

class Solver {
 public:
  Solver(const SmallBoard& board, const Position& position, const SolverOptions& options)
      : options_(options),
        shared_{board, position, TranspositionTable(options.table_bytes, options.salt)} {
    for (const Guide& guide : options.guides)
      searches_.emplace_back(shared_, guide, [this, is_first = searches_.empty()] {
        if (is_first) poll();
      });
    if (options.checkpoint.empty()) return;
    file_.emplace(options.checkpoint, position, options.salt);
    shared_.proofs = file_->load(shared_.table);
    save();  // So that a file that cannot be written is known at once.
  }

  // The search is stopped whenever the table must grow or be saved, and soon finds its place again.
  // Throws ProofStopped.
  std::optional<SmallMove> winning_first_move(const Endgame& game) {
    while (true) {
      const auto answer = search_together(game);
      if (answer) return *answer;
      if (file_) save();
      if (is_given_up_) throw ProofStopped();
      if (shared_.table.should_grow_after(shared_.proofs)) shared_.table.grow();
    }
  }

 private:
  using Answer = std::optional<SmallMove>;

  std::optional<Answer> search_together(const Endgame& game) {
    shared_.is_stopping = false;
    for (auto& mark : shared_.in_hand) mark = 0;
    has_help_ = shared_.nodes >= kNodesBeforeHelp;
    std::vector<std::future<std::optional<Answer>>> helpers;
    for (std::size_t i = 1; has_help_ && i < searches_.size(); ++i)
      helpers.push_back(std::async(std::launch::async, [&, i] { return search(i, game); }));
    std::optional<Answer> answer = search(0, game);
    for (auto& helper : helpers) {
      const std::optional<Answer> other = helper.get();
      if (answer && other && answer->has_value() != other->has_value())
        throw std::logic_error("two threads of the solver disagree, so nothing is proven.");
      if (!answer) answer = other;
    }
    return answer;
  }

  // However one thread ends, the others stop too.
  std::optional<Answer> search(std::size_t thread, const Endgame& game) try {
    const Answer answer = searches_[thread].winning_first_move(game, options_.preferred_move);
    shared_.is_stopping = true;
    return std::make_optional(answer);
  } catch (const ProofStopped&) {
    return std::nullopt;
  } catch (...) {
    shared_.is_stopping = true;
    throw;
  }

  void save() {
    file_.value().save(shared_.table);
    nodes_saved_ = shared_.nodes;
  }

  void poll() {
    const std::int64_t nodes = shared_.nodes;
    const std::int64_t before = std::exchange(nodes_told_, nodes);
    is_given_up_ = options_.should_stop(nodes - before);
    const bool needs_help = !has_help_ && searches_.size() > 1 && nodes >= kNodesBeforeHelp;
    const bool needs_saving = file_ && nodes > nodes_saved_ + kNodesBetweenCheckpoints;
    if (is_given_up_ || needs_help || needs_saving ||
        shared_.table.should_grow_after(shared_.proofs))
      shared_.is_stopping = true;
    if (!options_.on_progress || nodes / kNodesBetweenReports == before / kNodesBetweenReports)
      return;
    std::vector<ProofStep> steps;
    for (const auto& [move, number, moves] : searches_.front().steps(4))
      steps.push_back(
          {move.is_spare() ? std::nullopt : std::optional(full_move(shared_.board, move)), number,
           moves});
    options_.on_progress(steps);
  }

  const SolverOptions& options_;
  SharedProof shared_;
  std::deque<ProofSearch> searches_;
  std::optional<ProofFile> file_;
  std::int64_t nodes_told_ = 0;
  std::int64_t nodes_saved_ = 0;
  bool has_help_ = false;
  bool is_given_up_ = false;
};

// Splits a position into the active regions, which hold both colours, and bounds on the spare moves
// in all the others.
struct RegionSplit {
  RegionSplit(const Position& position, const Grid& grid, Filler& filler) {
    for (const Region& region : all_regions(position, grid)) {
      const auto is_movers = [&](GridIndex index) {
        return grid[index] == amazon_of(position.to_move());
      };
      if (region.empties.empty()) continue;
      if (std::ranges::all_of(region.amazons, is_movers)) {
        const Filling filling = filler.fill(region, {}, kEffortPerOwnRegion);
        min_spare += filling.at_least;
        max_spare += filling.at_most;
        spare_move = filling.first;
      } else if (std::ranges::none_of(region.amazons, is_movers)) {
        const Filling filling = filler.fill(region, {}, kEffortPerOwnRegion);
        min_spare -= filling.at_most;
        max_spare -= filling.at_least;
      } else {
        active_squares.insert(active_squares.end(), region.empties.begin(), region.empties.end());
        active_squares.insert(active_squares.end(), region.amazons.begin(), region.amazons.end());
      }
    }
  }

  std::vector<GridIndex> active_squares;
  int min_spare = 0;
  int max_spare = 0;
  std::optional<Move> spare_move;
};

}  // namespace

int contested_squares(const Position& position) {
  const Grid grid(position);
  std::vector<bool> reached(kGridSize);
  int contested = 0;
  for (const Side side : {Side::white, Side::black}) {
    for (const Region& region : regions_of_side(position, grid, side)) {
      for (const GridIndex index : region.empties) {
        contested += reached[index] ? 1 : 0;
        reached[index] = true;
      }
    }
  }
  return contested;
}

std::optional<Proof> solve(const Position& position, const SolverOptions& options) {
  const Grid grid(position);
  Filler filler;
  const RegionSplit split(position, grid, filler);
  if (split.active_squares.size() > SmallBoard::kMaxSquares) return std::nullopt;

  const SmallBoard board(split.active_squares);
  Endgame game{board.where(grid, amazon_of(position.to_move())),
               board.where(grid, amazon_of(opponent(position.to_move()))),
               board.where(grid, Cell::empty), split.min_spare};
  Solver solver(board, position, options);
  try {
    if (const auto move = solver.winning_first_move(game)) {
      return Proof{true, move->is_spare() ? split.spare_move : full_move(board, *move)};
    }
    game.spare = split.max_spare;
    if (game.spare > split.min_spare && solver.winning_first_move(game)) return std::nullopt;
    return Proof{false};
  } catch (const ProofStopped&) {
    return std::nullopt;
  }
}

}  // namespace otrera
