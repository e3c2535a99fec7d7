#include "review/adviser.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/legality.hpp>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "process/interrupt.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kPatience{60'000};  // Beyond the time that it is given.

std::vector<Move> legal_part(const std::vector<Move>& line, Position position) {
  std::vector<Move> legal;
  for (const Move move : line) {
    if (why_illegal(position, move)) break;
    position.play(move);
    legal.push_back(move);
  }
  return legal;
}

}  // namespace

Adviser::Adviser(const PlayerSpec& spec, const std::vector<OptionValue>& wishes)
    : entrant_(prepare_entrant(spec)) {
  try {
    player_ = start_player(entrant_);
    for (const OptionValue& wish : wishes) {
      const auto is_same = [&](const OptionValue& own) {
        return equal_ignoring_case(own.name, wish.name);
      };
      const Option* const option = find_option(identity().options, wish.name);
      if (option != nullptr && std::ranges::none_of(spec.options, is_same)) {
        player_->set_option({option->name, wish.value});
      }
    }
    new_game();
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();
    throw InputError("{} cannot start: {}", spec.name, forfeit.what());
  }
}

Opinion Adviser::consult(const Game& game, Limits limits) {
  const PlayerSpec& spec = entrant_.spec;
  line_.clear();
  nodes_ = 0;
  if (!game.position().has_move()) return opinion_when_lost();
  if (!identity().can_play(game.start())) {
    throw InputError("{} does not play from {}. Choose another engine.", spec.name,
                     excerpt(to_fen(game.start())));
  }
  if (spec.allowance.movetime) limits.movetime = spec.allowance.movetime->count();
  if (spec.allowance.nodes) limits.nodes = spec.allowance.nodes;
  const Duration allowed =
      Milliseconds(limits.movetime.value_or(0)) + spec.allowance.timeout.value_or(kPatience);
  try {
    const auto [move, score] = player_->choose({game, limits, allowed}, *this);
    if (!move) return {score};
    if (const auto cause = why_illegal(game.position(), *move)) {
      throw Forfeit(Reason::illegal_move,
                    fmt::format("played {}, but {}.", to_string(*move), *cause));
    }
    if (line_.empty() || line_.front() != *move) line_ = {*move};
    return {score, legal_part(line_, game.position())};
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();
    throw std::runtime_error(
        fmt::format("{} failed at {}: {}", spec.name, to_fen(game.position()), forfeit.what()));
  }
}

void Adviser::report(const Info& info) {
  nodes_ = std::max(nodes_, info.nodes);
  if (info.multipv <= 1 && !info.pv.empty()) line_ = info.pv;
}

}  // namespace amazons::host
