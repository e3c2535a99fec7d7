#include "core/proofs/proof_checker.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <tuple>

#include "core/base/errors.hpp"
#include "core/base/sizes.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kCheckpointHeading = "amazons-proof-checkpoint 1";
constexpr std::size_t kMostReplies = 20'000;
constexpr std::size_t kMostBytesProven = 1024 * kMiB;

std::optional<Move> take_turn(ProofLine& line) {
  return line.take_if("pass") ? std::nullopt : std::optional(line.take_move());
}

std::string name_of_turn(std::optional<Move> turn) { return turn ? to_string(*turn) : "pass"; }

bool is_mirror_image(const Position& a, const Position& b) {
  for (int kind = 0; kind < (a.width() == a.height() ? 8 : 4); ++kind) {
    Position image = a;
    for (int y = 0; y < a.height(); ++y) {
      for (int x = 0; x < a.width(); ++x) {
        const int across = (kind & 1) != 0 ? a.width() - 1 - x : x;
        const int up = (kind & 2) != 0 ? a.height() - 1 - y : y;
        image.set(kind < 4 ? Square(across, up) : Square(up, across), a.at({x, y}));
      }
    }
    if (image == b) return true;
  }
  return false;
}

}  // namespace

bool ProofChecker::read(std::string_view text) try {
  ++lines_;
  ProofLine line(text);
  if (line.has_ended() || line.next().starts_with('#')) return false;
  if (stage_ == Stage::strategy) return read_strategy(line, text);
  if (stage_ == Stage::heading) {
    const std::string_view heading = is_resuming_ ? kCheckpointHeading : kProofHeading;
    if (trim(text) != heading)
      throw InputError("its first line is '{}', and not '{}'", excerpt(text), heading);
    stage_ = Stage::theorem;
  } else if (stage_ == Stage::theorem) {
    read_theorem(line, text);
  } else if (stage_ == Stage::done) {
    throw Flaw("the proof is complete, but more follows");
  } else if (trim(text) == checkpoint_line_) {
    stage_ = Stage::strategy;
  }
  return false;
} catch (const Flaw& flaw) {
  fail(flaw.what(), state_);
}

void ProofChecker::read_theorem(ProofLine& line, std::string_view text) try {
  const Side winner = line.next() == "white" ? Side::white : Side::black;
  if (!line.take_if(to_string(winner)) || !line.take_if("wins"))
    line.expected("'white wins' or 'black wins'");
  const Theorem stated{parse_fen(text.substr(line.next().data() - text.data())), winner};
  if (theorem_ && stated != theorem_) throw InputError("the checkpoint is of another proof");
  stage_ = theorem_ ? Stage::skipping : Stage::strategy;
  theorem_ = stated;
  state_ = {stated.start};
  counting_.emplace(stated.start, winner);
  cells_.resize(static_cast<std::size_t>(stated.start.width()) * stated.start.height());
} catch (const std::invalid_argument& error) {
  throw Flaw("the position cannot be read: {}", error.what());
}

bool ProofChecker::read_strategy(ProofLine& line, std::string_view text) {
  if (!path_.empty()) {
    state_ = path_.back().state;
    turns_.resize(path_.back().depth);
  }
  if (line.take_if("checkpoint")) {
    if (path_.empty() || path_.back().replies_read > 0)
      throw Flaw("a checkpoint may follow only a line that ends with 'replies'");
    reach_checkpoint(line);
    return true;
  }
  if (!path_.empty() && line.take_if("end")) {
    close_node();
  } else {
    if (!path_.empty()) read_reply(line);
    read_answer(line, text);
  }
  if (!line.has_ended()) line.expected("the end of the line");
  if (path_.empty()) stage_ = Stage::done;
  return false;
}

// Its moves say what has been checked, so they must be the true ones.
void ProofChecker::reach_checkpoint(ProofLine& line) {
  checkpoint_line_ = "checkpoint";
  for (const Turn& turn : turns_) {
    if (take_turn(line) != turn) throw Flaw("the checkpoint lacks {}", name_of_turn(turn));
    checkpoint_line_ += ' ' + name_of_turn(turn);
  }
  if (!line.has_ended()) line.expected("the end of the line");
  proven_cells_.clear();
  proven_spares_.clear();
}

void ProofChecker::read_reply(ProofLine& line) {
  const Turn reply = take_turn(line);
  Node& node = path_.back();
  const auto next = node.replies.begin() + static_cast<std::ptrdiff_t>(node.replies_read);
  const auto found = std::find(next, node.replies.end(), reply);
  if (next == node.replies.end()) throw Flaw("no reply is left, so 'end' must follow");
  // A checkpoint leaves out the replies that are done.
  if (found == node.replies.end() || (found != next && !is_resuming_))
    throw Flaw("the reply {} is left out", name_of_turn(*next));
  node.replies_read += found - next + 1;
  play(reply);
}

void ProofChecker::read_answer(ProofLine& line, std::string_view text) {
  if (!path_.empty() && line.take_if("mirror")) return check_mirror(line.take_move());
  Counting& counting = counting_.value();
  while (true) {
    if (line.take_if("claim")) {
      counting.claim(state_, line);
    } else if (line.take_if("concede")) {
      counting.concede(state_, line);
    } else if (state_.position.to_move() == theorem().winner) {
      play(take_turn(line));
    } else {
      break;
    }
  }
  if (line.take_if("count")) return counting.count(state_, line);
  if (line.take_if("known")) return check_known(line.take_number_below(proven_spares_.size()));
  if (line.take_if("replies")) return open_node(text);
  line.expected("'count', 'known' or 'replies'");
}

void ProofChecker::play(Turn turn) {
  turns_.push_back(turn);
  if (turn) return play_checked(state_.position, *turn);
  const Side mover = state_.position.to_move();
  const int one = mover == theorem().winner ? 1 : -1;
  if (state_.spare * one <= 0) throw Flaw("{} passes, but has no spare move", to_string(mover));
  state_.spare -= one;
  state_.position.set_to_move(opponent(mover));
}

void ProofChecker::open_node(std::string_view text) {
  std::vector<Turn>& replies =
      path_.emplace_back(Node{state_, turns_.size(), std::string(text)}).replies;
  state_.position.for_each_move([&](Move move) { replies.emplace_back(move); });
  if (replies.size() > kMostReplies) throw Flaw("there are over {} replies", kMostReplies);
  std::ranges::sort(replies, {}, [](const Turn& turn) {
    const auto [from, to, arrow] = turn.value();
    return std::tuple(from.y, from.x, to.y, to.x, arrow.y, arrow.x);
  });
  if (state_.spare < 0) replies.emplace_back();
}

void ProofChecker::close_node() {
  const Node& node = path_.back();
  if (node.replies_read < node.replies.size())
    throw Flaw("the reply {} is left out", name_of_turn(node.replies[node.replies_read]));
  if (proven_cells_.size() + sizeof(int) * proven_spares_.size() > kMostBytesProven)
    throw Flaw("there are too many positions to remember since the last checkpoint");
  node.state.position.copy_cells(cells_.data());
  proven_cells_.insert(proven_cells_.end(), cells_.begin(), cells_.end());
  proven_spares_.push_back(node.state.spare);
  path_.pop_back();
}

// More spare moves never harm the winner.
void ProofChecker::check_known(std::size_t number) {
  state_.position.copy_cells(cells_.data());
  if (!std::equal(cells_.begin(), cells_.end(), &proven_cells_[number * cells_.size()]) ||
      state_.spare < proven_spares_[number]) {
    throw Flaw("this is not the known position {}", number);
  }
}

void ProofChecker::check_mirror(Move other) {
  const Node& node = path_.back();
  const auto present = node.replies.begin() + static_cast<std::ptrdiff_t>(node.replies_read) - 1;
  if (std::find(node.replies.begin(), present, other) == present)
    throw Flaw("{} is no earlier reply", to_string(other));
  Position earlier = node.state.position;
  earlier.play(other);
  if (!is_mirror_image(earlier, state_.position))
    throw Flaw("this is no mirror image of the position after {}", to_string(other));
}

const Theorem& ProofChecker::proven() const {
  if (stage_ == Stage::heading) throw InputError("it is empty");
  if (stage_ == Stage::skipping) throw InputError("it ends before the checkpoint's place");
  if (stage_ != Stage::done)
    fail("the proof is cut off", path_.empty() ? state_ : path_.back().state);
  return theorem();
}

void ProofChecker::fail(std::string_view cause, const ProofState& state) const {
  if (!theorem_) throw Flaw("line {}: {}.", lines_, cause);
  const Side owner = state.spare > 0 ? theorem().winner : opponent(theorem().winner);
  const std::string spare = fmt::format(", where {} has {}", to_string(owner),
                                        count_of(std::abs(state.spare), "spare move"));
  throw Flaw("line {}, at {}{}: {}.", lines_, to_fen(state.position), state.spare == 0 ? "" : spare,
             cause);
}

std::string ProofChecker::checkpoint() const {
  std::string text = fmt::format("{}\n{} wins {}\n", kCheckpointHeading,
                                 to_string(theorem().winner), to_fen(theorem().start));
  for (const Node& node : path_) text += node.opening_line + '\n';
  return text + checkpoint_line_ + '\n';
}

void ProofChecker::resume(std::string_view checkpoint) {
  is_resuming_ = true;
  bool is_whole = false;
  for (checkpoint = trim(checkpoint); !checkpoint.empty();)
    is_whole = read(trim(take_line(checkpoint)));
  if (!is_whole) throw InputError("it is cut off");
  is_resuming_ = false;
  stage_ = Stage::heading;
  lines_ = 0;
}

std::string ProofChecker::progress() const {
  std::string text;
  for (std::size_t depth = 0; depth < std::min<std::size_t>(path_.size(), 2); ++depth)
    text += fmt::format(", reply {} of {}", path_[depth].replies_read, path_[depth].replies.size());
  return text;
}

}  // namespace amazons::host
