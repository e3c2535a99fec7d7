// The plugin: Otrera's options, and an engine for each game.
#include <string>

#include "search/engine.hpp"

namespace otrera {

namespace {

constexpr std::array kOptions{
    "name Threads type spin default 1 min 1 max 256",
    "name Hash type spin default 64 min 4 max 65536",
    "name MultiPV type spin default 1 min 1 max 64",
    "name Level type spin default 10 min 1 max 10",
    "name Solve type check default false",
    static_cast<const char*>(nullptr),
};

// Found out now, and not by forfeiting every game.
std::size_t available_hash(std::size_t mb) try {
  const Tree trial(mb << 20);
  return mb << 20;
} catch (const std::bad_alloc&) {
  throw std::runtime_error("Hash is " + std::to_string(mb) + " MB, which cannot be had. Lower it.");
}

class Otrera : public amazons::Bot {
 public:
  std::optional<Move> choose_move(amazons::Turn& turn) override {
    if (!engine_ || !engine_->can_play(turn.position()))
      engine_.emplace(settings_, turn.position());
    return engine_->choose_move(turn);
  }

  void new_game() override {
    engine_.reset();
    embedded_weights();  // Unpacked now, off the clock.
  }

  // The host has checked the value.
  void set_option(std::string_view name, std::string_view value) override {
    const auto number = [&] { return std::stoi(std::string(value)); };
    if (name == "Threads") settings_.threads = number();
    if (name == "Hash") settings_.hash_bytes = available_hash(number());
    if (name == "MultiPV") settings_.lines = number();
    if (name == "Level") settings_.level = kLevels.at(number() - 1);
    if (name == "Solve") settings_.solve = value == "true";
    engine_.reset();
  }

 private:
  Settings settings_;
  std::optional<Engine> engine_;
};

}  // namespace

}  // namespace otrera

AMAZONS_EXPORT_BOT(otrera::Otrera, .name = "otrera",
                   .description = "The strong engine: a learned evaluation and a solver",
                   .options = otrera::kOptions.data())
