/* Plays the lowest move, or at random for Noise percent of its moves. It reports a share. */
#include <amazons/plugin.h>
#include <stdlib.h>
#include <string.h>

static unsigned noise = 50;

static const char* set_option(void* self, const char* name, const char* value) {
  if (strcmp(name, "Noise") == 0) noise = (unsigned)atoi(value);
  return NULL;
}

static int compare(const void* a, const void* b) { return memcmp(a, b, sizeof(amazons_move)); }

static const char* choose_move(void* self, const amazons_request* request, amazons_answer* answer) {
  size_t count = 0;
  const amazons_move* legal = request->legal_moves(request, &count);
  /* The order of the list is not promised. */
  amazons_move* moves = memcpy(malloc(count * sizeof *legal), legal, count * sizeof *legal);
  qsort(moves, count, sizeof *moves, compare);
  answer->move = moves[request->seed % 100 < noise ? request->seed / 100 % count : 0];
  free(moves);
  const amazons_info info = {
      .size = sizeof info, .line_number = 1, .line_length = 1, .line = &answer->move, .share = 0.25};
  request->report(request, &info);
  return NULL;
}

const amazons_plugin* amazons_plugin_entry(void) {
  static const char* const options[] = {"name Noise type spin default 50 min 0 max 100", NULL};
  static const amazons_plugin plugin = {.size = sizeof plugin,
                                        .abi_version = AMAZONS_ABI_VERSION,
                                        .options = options,
                                        .set_option = set_option,
                                        .choose_move = choose_move};
  return &plugin;
}
