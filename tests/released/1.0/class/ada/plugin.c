/* Uses every part of the ABI, and reports what it was told, so that a moved field shows. */
#include <amazons/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  long width;
  int games;
} state;

static const char* create(void** self) {
  *self = calloc(1, sizeof(state));
  return *self ? NULL : "no memory";
}

static const char* set_option(void* self, const char* name, const char* value) {
  if (strcmp(name, "Width") == 0) ((state*)self)->width = atol(value);
  return NULL;
}

static const char* new_game(void* self) {
  ++((state*)self)->games;
  return NULL;
}

static int arrows_on(const uint8_t* board, const amazons_request* request) {
  int count = 0;
  for (int i = 0; i < request->width * request->height; ++i) count += board[i] == AMAZONS_ARROW;
  return count;
}

static const char* choose_move(void* self, const amazons_request* request, amazons_answer* answer) {
  const state* own = self;
  if (request->size < sizeof *request || answer->size < sizeof *answer) return "a struct has shrunk";
  if (request->extension(request, "none such")) return "an unknown extension was offered";
  if (request->depth == 13) return "unlucky depth";
  if (request->depth == 14) answer->resign = 1;
  while (request->depth == 15 && !request->stop_requested(request)) continue;
  while (request->depth == 16 && !request->should_stop(request)) continue;

  size_t count = 0;
  const amazons_move* moves = request->legal_moves(request, &count);
  /* The order of the list is not promised. */
  answer->move = moves[0];
  for (size_t i = 1; i < count; ++i) {
    if (memcmp(&moves[i], &answer->move, sizeof *moves) < 0) answer->move = moves[i];
  }

  char text[200];
  const amazons_square last = request->history_length
                                  ? request->history[request->history_length - 1].arrow
                                  : (amazons_square){99, 99};
  snprintf(text, sizeof text,
           "%dx%d %s arrows=%d-%d last=%d,%d moves=%zu time=%lld clock=%lld+%lld other=%lld+%lld "
           "nodes=%lld width=%ld games=%d",
           request->width, request->height, request->side == AMAZONS_WHITE ? "white" : "black",
           arrows_on(request->start_board, request), arrows_on(request->board, request), last.x,
           last.y, count, (long long)request->movetime_ms, (long long)request->clock_ms,
           (long long)request->increment_ms, (long long)request->opponent_clock_ms,
           (long long)request->opponent_increment_ms, (long long)request->nodes, own->width,
           own->games);
  const amazons_info info = {
      .size = sizeof info,
      .depth = 1,
      .nodes = (int64_t)count,
      .score_kind = request->depth == 2 ? AMAZONS_SCORE_PROVEN : AMAZONS_SCORE_ESTIMATE,
      .score = (int32_t)count % 7 + 1,
      .line_number = 1,
      .line_length = 1,
      .line = &answer->move,
      .text = text};
  request->report(request, &info);
  return NULL;
}

const amazons_plugin* amazons_plugin_entry(void) {
  static const char* const options[] = {"name Width type spin default 8 min 1 max 64",
                                        "name Book type string default none", NULL};
  static const amazons_plugin plugin = {
      sizeof plugin, AMAZONS_ABI_VERSION, "Lowest", "The tests", "Plays the lowest move",
      "6x6 10x10",   options,             create,   free,        set_option,
      new_game,      choose_move,         NULL};
  return &plugin;
}
