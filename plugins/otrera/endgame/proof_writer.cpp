#include "endgame/proof_writer.hpp"

#include <amazons/fen.hpp>
#include <amazons/random.hpp>
#include <ostream>
#include <utility>

#include "endgame/proof_text.hpp"
#include "endgame/separated.hpp"

namespace otrera {

namespace {

// Enough to count nearly any region exactly. So a proof that goes on from a checkpoint drops the
// same regions on its way there as the earlier one did.
constexpr std::int64_t kEffortInProof = 1'000'000;
constexpr std::size_t kBytesWrittenAtOnce = std::size_t{1} << 16;
constexpr std::int64_t kLinesPerPoll = 1024;
// A checker keeps a byte for each square of each position since the last checkpoint.
constexpr std::size_t kMostBytesOfChecker = std::size_t{1} << 29;

// If two games had the same one, a checker would refuse the proof.
std::uint64_t hash_of(const Endgame& game) {
  return amazons::derive_seed(amazons::derive_seed(game.mover, game.other), game.empty);
}

class ProofWriter {
 public:
  ProofWriter(const SolvedPosition& solved, const SolverOptions& options, ProofThreads& threads)
      : solved_(solved),
        board_(solved.board),
        threads_(threads),
        out_(*options.questions.proof),
        way_to_checkpoint_(options.questions.proof_from),
        bounds_(board_, filler_, kEffortInProof),
        text_(board_, filler_),
        most_known_(std::bit_floor(
            std::max<std::size_t>(std::min(options.writer_bytes() / 3 * 2 / sizeof(Known),
                                           kMostBytesOfChecker / squares()),
                                  1))),
        known_(std::min<std::size_t>(most_known_, 1024)),
        has_mirrors_(symmetries_are_the_boards()) {}

  void write() {
    const Position& position = solved_.position;
    const bool mover_wins = solved_.solution.mover_wins;
    const Side winner = mover_wins ? position.to_move() : opponent(position.to_move());
    out_ << "amazons-proof 1\n" << to_string(winner) << " wins " << to_fen(position) << '\n';
    for (const auto& [region, is_movers, filling] : solved_.split.counted) {
      if (is_movers == mover_wins) {
        text_.claim(region, filling.at_least);
      } else {
        text_.concede(region.amazons.front(), filling.at_most);
      }
    }
    if (!solved_.split.fits_small_board()) {
      write_filling(winner);
    } else if (mover_wins) {
      write_answer(endgame_of(board_, position, solved_.split.min_spare));
    } else {
      write_loss(endgame_of(board_, position, solved_.split.max_spare));
    }
    if (is_skipping()) fail_to_find_checkpoint();
    flush();
  }

 private:
  // A position whose replies have been written since the last checkpoint.
  struct Known {
    std::uint64_t hash = 0;
    std::uint32_t number = 0;
    int spare = 0;
  };

  std::size_t squares() const {
    return static_cast<std::size_t>(solved_.position.width()) * solved_.position.height();
  }

  // A checker mirrors the whole board, and the solver only its active squares.
  bool symmetries_are_the_boards() const {
    Position rest = solved_.position;
    std::array<bool, 4> reaches_edge{};
    for (const GridIndex index : solved_.split.active_squares) {
      const Square at = square_of(index);
      rest.set(at, Cell::arrow);
      const std::array is_on{at.x == 0, at.y == 0, at.x + 1 == rest.width(),
                             at.y + 1 == rest.height()};
      std::ranges::transform(reaches_edge, is_on, reaches_edge.begin(), std::logical_or());
    }
    std::vector<std::uint8_t> cells(squares());
    rest.copy_cells(cells.data());
    return std::ranges::all_of(reaches_edge, std::identity()) &&
           std::ranges::count(cells, static_cast<std::uint8_t>(Cell::arrow)) == std::ssize(cells);
  }

  bool is_skipping() const { return !way_to_checkpoint_.empty(); }

  [[noreturn]] static void fail_to_find_checkpoint() {
    throw std::runtime_error("the checkpoint is of another program's proof. Start afresh.");
  }

  SmallMove move_towards_checkpoint(const Endgame& game) const {
    if (path_.size() == way_to_checkpoint_.size()) fail_to_find_checkpoint();
    const auto move = find_move(board_, game, [&](SmallMove candidate) {
      return turn_of(board_, candidate) == way_to_checkpoint_[path_.size()];
    });
    if (!move) fail_to_find_checkpoint();
    return *move;
  }

  // The sides are separated, so the winner need only fill what it has not claimed.
  void write_filling(Side winner) {
    Position rest = solved_.position;
    for (const RegionSplit::Counted& counted : solved_.split.counted) {
      for (const GridIndex index : counted.region.amazons) rest.set(square_of(index), Cell::arrow);
    }
    std::vector<std::string> words;
    for (const Move move : fill_own_regions(rest, winner, filler_, kEffortInProof))
      words.push_back(to_string(move));
    const bool moves_first = solved_.solution.mover_wins;
    if (moves_first && words.empty()) words.emplace_back("pass");
    words.insert(words.begin() + (moves_first ? 1 : 0), "count");
    for (const std::string& word : words) text_.add(word);
    text_.text() += '\n';
  }

  Endgame write_simplified(const Endgame& game, SquareSet winners) {
    SquareSet dropped = 0;
    const Endgame simple = bounds_.simplified(game, [&](SquareSet region, int moves) {
      dropped |= region;
      if (moves > 0 && (region & winners) != 0) {
        text_.claim(region & winners, region & game.empty, moves);
      } else {
        text_.concede(board_.grid_index(std::countr_zero(region)), moves);
      }
    });
    for (SquareSet dead = game.empty & ~simple.empty & ~dropped; dead != 0;) {
      const int first = std::countr_zero(dead);
      text_.concede(board_.grid_index(first), 0);
      dead &= ~square_bit(first) & ~board_.flood(square_bit(first), dead);
    }
    return simple;
  }

  // The winner is to move. One move often wins by counting after many of the loser's replies.
  void write_answer(const Endgame& whole) {
    const std::size_t depth = path_.size();
    if (counting_killers_.size() <= depth) counting_killers_.resize(depth + 1);
    const SmallMove killer = counting_killers_[depth];
    if (!is_skipping() && !killer.is_spare() && is_legal(board_, whole, killer)) {
      if (const auto plan = bounds_.plan_against(after(whole, killer))) {
        text_.add(killer);
        return text_.end_line(*plan);
      }
    }
    const Endgame game = write_simplified(whole, whole.mover);
    const auto answer =
        is_skipping()
            ? move_towards_checkpoint(game)
            : threads_.winning_move(game, depth, depth == 0 ? solved_.solution.move : MoveOrPass());
    if (!answer) throw std::logic_error("the solver contradicts itself, so nothing is proven.");
    text_.add(*answer);
    path_.push_back(*answer);
    if (write_loss(after(game, *answer))) counting_killers_[depth] = *answer;
    path_.pop_back();
  }

  // The loser is to move. Returns true if counting has settled it at once.
  bool write_loss(const Endgame& whole) {
    if (write_count(whole)) return true;
    const Endgame game = write_simplified(whole, whole.other);
    if (game != whole && write_count(game)) return false;
    const Known known = slot_of(hash_of(game));
    if (known.hash == hash_of(game) && game.spare <= known.spare) {
      text_.add("known");
      text_.end_line(std::to_string(known.number));
    } else {
      write_replies(game);
    }
    return false;
  }

  bool write_count(const Endgame& game) {
    const auto plan = is_skipping() ? std::nullopt : bounds_.plan_against(game);
    if (plan) text_.end_line(*plan);
    return plan.has_value();
  }

  void write_replies(const Endgame& game) {
    text_.end_line("replies");
    if (is_skipping() && path_.size() == way_to_checkpoint_.size()) {
      way_to_checkpoint_ = {};
      text_.text().clear();
      write_checkpoint();
    } else if (known_count_ >= most_known_) {
      write_checkpoint();
    }
    find_move(board_, game, [&](SmallMove reply) {
      if (!is_skipping() || reply == move_towards_checkpoint(game)) write_reply(game, reply);
      return false;
    });
    text_.end_line("end");
    remember(game);
  }

  void write_reply(const Endgame& game, SmallMove reply) {
    text_.add(reply);
    const SmallMove image =
        has_mirrors_ && path_.size() < 2 ? least_image(board_, game, reply) : reply;
    if (image != reply) {
      text_.add("mirror");
      text_.end_line(to_string(full_move(board_, image)));
      return;
    }
    path_.push_back(reply);
    write_answer(after(game, reply));
    path_.pop_back();
    if (text_.text().size() >= kBytesWrittenAtOnce) flush();
    if (++lines_ % kLinesPerPoll == 0) threads_.count_nodes(kLinesPerPoll);
  }

  // No later line refers to an earlier position, so a checker can begin here.
  void write_checkpoint() {
    text_.add("checkpoint");
    for (const SmallMove move : path_) text_.add(move);
    text_.text() += '\n';
    std::ranges::fill(known_, Known());
    known_count_ = 0;
  }

  Known& slot_of(std::uint64_t hash) { return known_[hash & (known_.size() - 1)]; }

  void remember(const Endgame& game) {
    if (2 * known_count_ > known_.size() && known_.size() < most_known_) {
      for (const Known& known : std::exchange(known_, std::vector<Known>(2 * known_.size()))) {
        if (known.hash != 0) slot_of(known.hash) = known;
      }
    }
    slot_of(hash_of(game)) = {hash_of(game), static_cast<std::uint32_t>(known_count_++),
                              game.spare};
  }

  void flush() {
    if (!(out_ << text_.text()).flush()) throw std::runtime_error("the proof cannot be written.");
    text_.text().clear();
  }

  const SolvedPosition& solved_;
  const SmallBoard& board_;
  ProofThreads& threads_;
  std::ostream& out_;
  std::span<const MoveOrPass> way_to_checkpoint_;
  Filler filler_;
  Bounds bounds_;
  ProofText text_;
  std::size_t most_known_;  // While the table doubles, the old one takes half as much again.
  std::vector<Known> known_;
  std::size_t known_count_ = 0;
  bool has_mirrors_;
  std::vector<SmallMove> path_;
  std::vector<SmallMove> counting_killers_;  // By depth.
  std::int64_t lines_ = 0;
};

}  // namespace

void write_proof(const SolvedPosition& solved, const SolverOptions& options,
                 ProofThreads& threads) {
  ProofWriter(solved, options, threads).write();
}

}  // namespace otrera
