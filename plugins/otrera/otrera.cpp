// The plugin's entry point: it declares Otrera's options, and creates an Engine for each game.
#include <map>
#include <string>

#include "search/engine.hpp"
#include "search/rating.hpp"

namespace otrera {

namespace {

constexpr std::array kOptions{
    "name Threads type spin default 1 min 1 max 256",
    "name Hash type spin default 64 min 4 max 65536",
    "name MultiPV type spin default 1 min 1 max 64",
    "name Level type spin default 10 min 1 max 10",
    "name Rating type spin default 0 min 0 max 2800",
    "name Weights type string default <empty>",
    "name ShowRegions type check default false",
    "name Solve type check default false",
    "name Checkpoint type string default <empty>",
    "name AllMoves type check default false",
    "name Margin type check default false",
    "name Proof type string default <empty>",
    "name ProofFrom type string default <empty>",
    static_cast<const char*>(nullptr),
};

// Tries the allocation when the option is set, so that a Hash that is too large gives one clear
// error instead of a forfeit in every game.
std::size_t checked_hash_bytes(std::size_t mb) try {
  const Tree trial(mb << 20);
  return mb << 20;
} catch (const std::bad_alloc&) {
  throw std::runtime_error("Hash is " + std::to_string(mb) + " MB, which cannot be had. Lower it.");
}

int checked_rating(int rating) {
  if (rating == 0 || rating >= kLowestRating) return rating;
  throw std::runtime_error("Rating is " + std::to_string(rating) + ", but must be from " +
                           std::to_string(kLowestRating) + " to " + std::to_string(kHighestRating) +
                           ". For a weaker player, use Level 1.");
}

std::shared_ptr<const Nets> nets_in(std::string_view file) {
  if (file.empty()) return nullptr;
  return std::make_shared<Nets>(read_weights(std::u8string(file.begin(), file.end())));
}

class Otrera : public amazons::Bot {
 public:
  std::optional<Move> choose_move(amazons::Turn& turn) override {
    if (!refusals_.empty()) throw std::runtime_error(refusals_.begin()->second);
    if (!engine_ || !engine_->can_play(turn.position()))
      engine_.emplace(settings_, turn.position());
    return engine_->choose_move(turn);
  }

  void new_game() override {
    engine_.reset();
    // The weights are unpacked now, before the clock starts, though the board is not yet known.
    for (const BoardKind kind : kBoardKinds) settings_.nets(kind);
  }

  void set_option(std::string_view name, std::string_view value) override try {
    engine_.reset();
    refusals_.erase(std::string(name));
    apply_option(name, value == "<empty>" ? "" : value);
  } catch (const std::runtime_error& error) {
    refusals_[std::string(name)] = error.what();
    throw;
  }

 private:
  // The host has checked the value against its declaration.
  void apply_option(std::string_view name, std::string_view value) {
    const auto number = [&] { return std::stoi(std::string(value)); };
    if (name == "Threads") settings_.threads = number();
    if (name == "Hash") settings_.hash_bytes = checked_hash_bytes(number());
    if (name == "MultiPV") settings_.lines = number();
    if (name == "Level") level_ = kLevels.at(number() - 1);
    if (name == "Rating") settings_.rating = checked_rating(number());
    if (name == "Solve") settings_.solve = value == "true";
    if (name == "Checkpoint") settings_.solving.checkpoint = value;
    if (name == "AllMoves") settings_.solving.all_moves = value == "true";
    if (name == "Margin") settings_.solving.margin = value == "true";
    if (name == "Proof") settings_.solving.proof = value;
    if (name == "ProofFrom") settings_.solving.proof_from = value;
    if (name == "ShowRegions") settings_.shows_regions = value == "true";
    if (name == "Weights") settings_.own_nets = nets_in(value);
    // A rating has the nets and the search of the lower levels.
    settings_.level = settings_.rating == 0 ? level_ : kLevels.front();
  }

  // By option. It does not play until they are set well, as that would pass for what was asked.
  std::map<std::string, std::string> refusals_;
  Level level_ = kLevels.back();
  Settings settings_;
  std::optional<Engine> engine_;
};

}  // namespace

}  // namespace otrera

AMAZONS_EXPORT_BOT(otrera::Otrera, .name = "otrera",
                   .description = "The strong engine: a learned evaluation and a solver",
                   .options = otrera::kOptions.data())
