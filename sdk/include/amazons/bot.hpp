// Write a plugin in C++: derive from amazons::Bot, and export it with AMAZONS_EXPORT_BOT.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "amazons/abi.hpp"
#include "amazons/plugin.h"
#include "amazons/position.hpp"

namespace amazons {

struct Progress {
  int depth = 0;
  std::int64_t nodes = 0;
  std::optional<int> score = std::nullopt;  // Hundredths of a square, for the side to move.
  bool proven = false;  // Then the score is the moves to a win, or to a loss if negative.
  std::vector<Move> line = {};
  int line_number = 0;
  std::string text = {};
  double share = 0;  // The part of the search that went into the line's first move, from 0 to 1.
};

// What a bot is told for one move. Use it only on the thread that called choose_move.
class Turn {
 public:
  explicit Turn(const amazons_request& request)
      : request_(request),
        position_(request.width, request.height,
                  request.side == AMAZONS_WHITE ? Side::white : Side::black, request.board) {}

  // The bot's own copy, to play and undo moves on. It always has a legal move.
  Position& position() { return position_; }
  std::uint64_t seed() const { return request_.seed; }

  // The moves of `go searchmoves`, of which the answer must be one. Empty if any move will do.
  std::vector<Move> search_moves() const {
    const auto* const list =
        static_cast<const amazons_move_list*>(request_.extension(&request_, "searchmoves"));
    std::vector<Move> moves;
    for (std::size_t i = 0; list != nullptr && i < list->length; ++i)
      moves.push_back(from_abi(list->moves[i]));
    return moves;
  }

  // True once the time or the nodes are spent, or an answer is wanted now.
  bool should_stop(std::int64_t nodes_searched = 0) const {
    return (request_.nodes > 0 && nodes_searched >= request_.nodes) ||
           request_.should_stop(&request_) != 0;
  }

  void report(const Progress& progress) const {
    std::vector<amazons_move> line;
    line.reserve(progress.line.size());
    for (const Move move : progress.line) line.push_back(to_abi(move));
    const int score_kind = progress.proven ? AMAZONS_SCORE_PROVEN : AMAZONS_SCORE_ESTIMATE;
    const amazons_info info{.size = sizeof(amazons_info),
                            .depth = progress.depth,
                            .nodes = progress.nodes,
                            .score_kind = progress.score ? score_kind : AMAZONS_SCORE_NONE,
                            .score = progress.score.value_or(0),
                            .line_number = progress.line_number,
                            .line_length = static_cast<std::uint32_t>(line.size()),
                            .line = line.data(),
                            .text = progress.text.c_str(),
                            .share = progress.share};
    request_.report(&request_, &info);
  }

  // The clocks, the other limits and the history.
  const amazons_request& request() const { return request_; }

 private:
  const amazons_request& request_;
  Position position_;
};

// An exception from any of these is a forfeit, with its text as the detail.
class Bot {
 public:
  virtual ~Bot() = default;

  // Return nothing to resign.
  virtual std::optional<Move> choose_move(Turn& turn) = 0;
  virtual void new_game() {}
  virtual void set_option(std::string_view /*name*/, std::string_view /*value*/) {}
};

// As the fields of amazons_plugin.
struct About {
  const char* name = nullptr;
  const char* author = nullptr;
  const char* description = nullptr;
  const char* boards = nullptr;
  const char* const* options = nullptr;
};

namespace detail {

template <class Action>
const char* error_of(Action action) noexcept {
  try {
    action();
    return nullptr;
  } catch (const std::exception& error) {
    thread_local std::string message;
    message = error.what();
    return message.c_str();
  } catch (...) {
    return "the bot threw something that is not a std::exception";
  }
}

template <class YourBot>
amazons_plugin describe(const About& about) {
  return {
      .size = sizeof(amazons_plugin),
      .abi_version = AMAZONS_ABI_VERSION,
      .name = about.name,
      .author = about.author,
      .description = about.description,
      .boards = about.boards,
      .options = about.options,
      .create = [](void** self) { return error_of([&] { *self = new YourBot; }); },
      .destroy = [](void* self) { delete static_cast<YourBot*>(self); },
      .set_option =
          [](void* self, const char* name, const char* value) {
            Bot& bot = *static_cast<YourBot*>(self);
            return error_of([&] { bot.set_option(name, value); });
          },
      .new_game =
          [](void* self) {
            Bot& bot = *static_cast<YourBot*>(self);
            return error_of([&] { bot.new_game(); });
          },
      .choose_move =
          [](void* self, const amazons_request* request, amazons_answer* answer) {
            Bot& bot = *static_cast<YourBot*>(self);
            return error_of([&] {
              Turn turn(*request);
              const auto move = bot.choose_move(turn);
              answer->resign = move ? 0 : 1;
              answer->move = to_abi(move.value_or(Move{}));
            });
          },
      .extension = nullptr,
  };
}

}  // namespace detail
}  // namespace amazons

// AMAZONS_EXPORT_BOT(MyBot, .name = "mine", .description = "…"), with the fields of About.
#define AMAZONS_EXPORT_BOT(YourBot, ...)                                                    \
  const amazons_plugin* amazons_plugin_entry() {                                            \
    static const amazons_plugin plugin = amazons::detail::describe<YourBot>({__VA_ARGS__}); \
    return &plugin;                                                                         \
  }
