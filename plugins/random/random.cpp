#include <amazons/bot.hpp>
#include <amazons/random.hpp>
#include <amazons/territory.hpp>
#include <array>
#include <string>

namespace {

using namespace amazons;

// The percentage of moves for which it draws two, and keeps the one with more territory.
constexpr std::array<const char*, 2> kOptions{"name Care type spin default 0 min 0 max 100",
                                              nullptr};

int lead_after(Position position, Move move) {
  const Side me = position.to_move();
  position.play(move);
  return Territory(position).lead(me);
}

class RandomBot : public Bot {
 public:
  std::optional<Move> choose_move(Turn& turn) override {
    const Position& position = turn.position();
    Random random(turn.seed());
    const Move move = random_move(position, random);
    if (random.below(100) >= care_) return move;
    const Move other = random_move(position, random);
    return lead_after(position, other) > lead_after(position, move) ? other : move;
  }

  void set_option(std::string_view name, std::string_view value) override {
    if (name == "Care") care_ = std::stoul(std::string(value));
  }

 private:
  std::size_t care_ = 0;
};

}  // namespace

AMAZONS_EXPORT_BOT(RandomBot, .name = "random",
                   .description = "Plays a random amazon, step and arrow",
                   .options = kOptions.data())
