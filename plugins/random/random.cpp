#include <amazons/bot.hpp>
#include <amazons/random.hpp>

namespace {

class RandomBot : public amazons::Bot {
 public:
  std::optional<amazons::Move> choose_move(amazons::Turn& turn) override {
    amazons::Random random(turn.seed());
    return amazons::random_move(turn.position(), random);
  }
};

}  // namespace

AMAZONS_EXPORT_BOT(RandomBot, .name = "random",
                   .description = "Plays a random amazon, step and arrow")
