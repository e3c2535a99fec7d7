#include "players/engine_client.hpp"

#include <algorithm>
#include <amazons/fen.hpp>
#include <amazons/legality.hpp>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

constexpr Milliseconds kOverrunAllowed{60'000};  // Beyond the time that it is given.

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

EngineClient::EngineClient(const PlayerSpec& spec, const std::vector<OptionValue>& wanted)
    : prepared_(prepare_player(spec)) {
  try {
    player_ = start_player(prepared_);
    for (const OptionValue& value : wanted) {
      const auto is_same = [&](const OptionValue& own) {
        return equal_ignoring_case(own.name, value.name);
      };
      const Option* const option = find_option(identity().options, value.name);
      if (option != nullptr && std::ranges::none_of(spec.options, is_same)) {
        player_->set_option({option->name, value.value});
      }
    }
    new_game();
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();
    throw InputError("{} cannot start: {}", spec.name, forfeit.what());
  }
}

Evaluation EngineClient::analyse(const Game& game, SearchLimits search) {
  const PlayerSpec& spec = prepared_.spec;
  line_.clear();
  nodes_ = 0;
  if (!game.position().has_move()) return evaluation_when_lost();
  if (!identity().can_play(game.start())) {
    throw InputError("{} does not play from {}. Choose another engine.", spec.name,
                     excerpt(to_fen(game.start())));
  }
  if (spec.limits.movetime) search.movetime = spec.limits.movetime->count();
  if (spec.limits.nodes) search.nodes = spec.limits.nodes;
  const Duration allowed =
      Milliseconds(search.movetime.value_or(0)) + spec.limits.timeout.value_or(kOverrunAllowed);
  try {
    const auto [move, score] = player_->choose({game, search, allowed}, *this);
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

void EngineClient::report(const Info& info) {
  nodes_ = std::max(nodes_, info.nodes);
  if (info.multipv <= 1 && !info.pv.empty()) line_ = info.pv;
}

}  // namespace amazons::host
