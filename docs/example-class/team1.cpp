// A hand-in that uses the SDK, and so is built as a plugin. It takes the most territory.
#include <algorithm>
#include <amazons/bot.hpp>
#include <amazons/territory.hpp>

class Grabber : public amazons::Bot {
 public:
  std::optional<amazons::Move> choose_move(amazons::Turn& turn) override {
    amazons::Position& position = turn.position();
    const amazons::Side me = position.to_move();
    const auto lead_after = [&](amazons::Move move) {
      position.play(move);
      const int lead = amazons::Territory(position).lead(me);
      position.undo(move);
      return lead;
    };
    return std::ranges::max(position.legal_moves(), {}, lead_after);
  }
};

AMAZONS_EXPORT_BOT(Grabber, .name = "Grabber")
