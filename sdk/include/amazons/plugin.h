/* The C ABI between amazons-host and a plugin. Compiles as C99 and as C++.
 *
 * A plugin exports one function, amazons_plugin_entry. Structs that may grow begin with their size
 * and only grow at the end. Memory stays with the side that made it, and no exception may cross.
 * A function that can fail returns NULL, or a UTF-8 message that stays valid until the next call.
 * One instance is never called from two threads at once.
 */
#ifndef AMAZONS_PLUGIN_H
#define AMAZONS_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#define AMAZONS_ABI_VERSION 1

#ifdef _WIN32
#define AMAZONS_EXPORT __declspec(dllexport)
#else
#define AMAZONS_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What stands on a square. The last two also name the sides. */
enum { AMAZONS_EMPTY = 0, AMAZONS_ARROW = 1, AMAZONS_WHITE = 2, AMAZONS_BLACK = 3 };

/* a1 is {0, 0}, at the bottom left; b1 is {1, 0}. */
typedef struct amazons_square {
  uint8_t x, y;
} amazons_square;

typedef struct amazons_move {
  amazons_square from, to, arrow;
} amazons_move;

typedef struct amazons_move_list {
  const amazons_move* moves;
  size_t length;
} amazons_move_list;

enum { AMAZONS_SCORE_NONE = 0, AMAZONS_SCORE_ESTIMATE = 1, AMAZONS_SCORE_PROVEN = 2 };

/* Progress of a search. Leave at zero what does not apply. */
typedef struct amazons_info {
  uint32_t size;
  int32_t depth;
  int64_t nodes;
  int32_t score_kind;
  /* For the side to move. An estimate is in hundredths of a square. A proven score is the number
   * of moves to a win, or to a loss if negative. */
  int32_t score;
  int32_t line_number; /* 1 for the best line, 2 for the next, when several are reported. */
  uint32_t line_length;
  const amazons_move* line;
  const char* text;
  double share; /* The part of the search that went into the line's first move, from 0 to 1. */
} amazons_info;

/* One turn. It and all it points to are valid until choose_move returns. Call its functions only
 * from the thread that called choose_move. */
typedef struct amazons_request {
  uint32_t size;
  int32_t width, height;
  int32_t side;               /* Who is to move. There is always a legal move. */
  const uint8_t* board;       /* board[y * width + x] */
  const uint8_t* start_board; /* The board before the first move of the history. */
  const amazons_move* history;
  size_t history_length;

  /* Limits. Zero means that the limit is not set. */
  int64_t budget_ms; /* The time the host suggests, worked out from the next five. */
  int64_t movetime_ms;
  int64_t clock_ms, increment_ms;
  int64_t opponent_clock_ms, opponent_increment_ms;
  int64_t nodes;
  int64_t depth;

  uint64_t seed; /* Well mixed, new for each move, and the same when a run is repeated. */

  const amazons_move* (*legal_moves)(const struct amazons_request* request, size_t* count);
  /* True once budget_ms is spent or an answer is wanted now. Cheap enough to call for each node. */
  int (*should_stop)(const struct amazons_request* request);
  /* As should_stop but ignores budget_ms, for a plugin that manages its own clock. */
  int (*stop_requested)(const struct amazons_request* request);
  void (*report)(const struct amazons_request* request, const amazons_info* info);
  /* A further host feature by name, or NULL. "searchmoves" gives an amazons_move_list of legal
   * moves, never empty, if the answer must be one of those. A match never asks for that. */
  const void* (*extension)(const struct amazons_request* request, const char* name);
  void* host; /* The host's own. */
} amazons_request;

/* Zeroed and sized by the host. Set move, or set resign to 1. */
typedef struct amazons_answer {
  uint32_t size;
  int32_t resign;
  amazons_move move;
} amazons_answer;

/* Only size, abi_version and choose_move are required. Text is UTF-8 and lives as long as the
 * library. */
typedef struct amazons_plugin {
  uint32_t size;
  uint32_t abi_version;
  const char* name;
  const char* author;
  const char* description;
  const char* boards; /* Such as "8x8 10x10", if it plays only from those named starts. */
  /* Ends with NULL. Each is the protocol's declaration: "name Width type spin default 8 min 1 max
   * 64". The host checks values against it. */
  const char* const* options;

  /* Makes an instance: *self is passed to the functions below. Without create it is NULL. */
  const char* (*create)(void** self);
  void (*destroy)(void* self);
  const char* (*set_option)(void* self, const char* name, const char* value);
  const char* (*new_game)(void* self);
  const char* (*choose_move)(void* self, const amazons_request* request, amazons_answer* answer);
  /* A further plugin feature by name, or NULL. None is defined. */
  const void* (*extension)(void* self, const char* name);
} amazons_plugin;

AMAZONS_EXPORT const amazons_plugin* amazons_plugin_entry(void);

#ifdef __cplusplus
}
#endif

#endif
