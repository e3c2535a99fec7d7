#include "endgame/proof_threads.hpp"

#include <bit>
#include <future>
#include <utility>

namespace otrera {

namespace {

constexpr std::int64_t kNodesBetweenReports = 30'000'000;
constexpr std::int64_t kNodesBetweenCheckpoints = 600'000'000;
constexpr std::uint64_t kPollsBeforeFirstReport = 8192;
// A smaller proof is over before threads could start.
constexpr std::int64_t kNodesBeforeHelp = 20'000;

}  // namespace

ProofThreads::ProofThreads(const SmallBoard& board, const Position& position,
                           const SolverOptions& options)
    : options_(options),
      shared_{board, position,
              TranspositionTable(options.table_bytes - options.writer_bytes(), options.salt)} {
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
std::optional<SmallMove> ProofThreads::winning_move(const Endgame& game, std::size_t depth,
                                                    std::optional<Move> preferred) {
  nodes_when_asked_ = shared_.nodes;
  while (true) {
    const auto answer = search_together({game, depth, preferred});
    if (answer) return *answer;
    if (is_given_up_) throw ProofStopped();
    if (needs_saving()) save();
    if (shared_.table.should_grow_after(shared_.proofs)) shared_.table.grow();
  }
}

void ProofThreads::count_nodes(std::int64_t nodes) {
  shared_.nodes += nodes;
  poll();
  if (is_given_up_) throw ProofStopped();
}

auto ProofThreads::search_together(const Question& question) -> std::optional<Answer> {
  shared_.is_stopping.store(false, std::memory_order_relaxed);
  has_help_ = shared_.nodes >= nodes_when_asked_ + kNodesBeforeHelp;
  if (!has_help_) return search(0, question);
  for (auto& mark : shared_.in_hand) mark.store(0, std::memory_order_relaxed);
  std::vector<std::future<std::optional<Answer>>> helpers;
  for (std::size_t i = 1; i < searches_.size(); ++i)
    helpers.push_back(std::async(std::launch::async, [&, i] { return search(i, question); }));
  std::optional<Answer> answer = search(0, question);
  for (auto& helper : helpers) {
    const std::optional<Answer> other = helper.get();
    if (answer && other && answer->has_value() != other->has_value())
      throw std::logic_error("two threads of the solver disagree, so nothing is proven.");
    if (!answer) answer = other;
  }
  return answer;
}

// However one thread ends, the others stop too.
auto ProofThreads::search(std::size_t thread, const Question& question)
    -> std::optional<Answer> try {
  const Answer answer =
      searches_[thread].winning_first_move(question.game, question.depth, question.preferred);
  shared_.is_stopping.store(true, std::memory_order_relaxed);
  return std::make_optional(answer);
} catch (const ProofStopped&) {
  return std::nullopt;
} catch (...) {
  shared_.is_stopping = true;
  throw;
}

bool ProofThreads::needs_saving() const {
  return file_ && shared_.nodes > nodes_saved_ + kNodesBetweenCheckpoints;
}

void ProofThreads::save() {
  if (file_) file_->save(shared_.table);
  nodes_saved_ = shared_.nodes;
}

void ProofThreads::poll() {
  const std::int64_t nodes = shared_.nodes;
  const std::int64_t before = std::exchange(nodes_told_, nodes);
  is_given_up_ = options_.should_stop(nodes - before);
  const bool needs_help =
      !has_help_ && searches_.size() > 1 && nodes >= nodes_when_asked_ + kNodesBeforeHelp;
  if (is_given_up_ || needs_help || needs_saving() ||
      shared_.table.should_grow_after(shared_.proofs))
    shared_.is_stopping = true;
  // The first nodes of a large proof are slow, so its first reports go by the polls.
  const bool is_early_report = ++polls_ >= kPollsBeforeFirstReport && std::has_single_bit(polls_) &&
                               nodes < kNodesBetweenReports;
  if (!options_.on_progress ||
      (!is_early_report && nodes / kNodesBetweenReports == before / kNodesBetweenReports))
    return;
  std::vector<ProofStep> steps;
  for (const auto& [move, number, moves] : searches_.front().steps(4))
    steps.push_back({turn_of(shared_.board, move), number, moves});
  options_.on_progress(steps);
}

}  // namespace otrera
