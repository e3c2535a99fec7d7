/* An Amazons bot in C. It prefers to shoot next to enemy amazons. */
#include <amazons/plugin.h>

static int enemies_next_to(const amazons_request* request, amazons_square square) {
  const int enemy = request->side == AMAZONS_WHITE ? AMAZONS_BLACK : AMAZONS_WHITE;
  int count = 0;
  for (int y = square.y - 1; y <= square.y + 1; ++y) {
    for (int x = square.x - 1; x <= square.x + 1; ++x) {
      const int on_board = x >= 0 && x < request->width && y >= 0 && y < request->height;
      count += on_board && request->board[y * request->width + x] == enemy;
    }
  }
  return count;
}

/* Your strategy goes here. Return NULL, or a message to give up with an error. */
static const char* choose_move(void* self, const amazons_request* request, amazons_answer* answer) {
  size_t count = 0;
  const amazons_move* moves = request->legal_moves(request, &count);
  const size_t first = request->seed % count; /* Start anywhere, so that games differ. */
  int best = -1;
  amazons_info info = {.size = sizeof(amazons_info)};
  for (size_t i = 0; i < count; ++i) {
    const amazons_move move = moves[(first + i) % count];
    const int score = enemies_next_to(request, move.arrow);
    if (score > best) {
      best = score;
      answer->move = move;
    }
    if (++info.nodes == request->nodes || request->should_stop(request)) break;
  }
  request->report(request, &info);
  (void)self;
  return NULL;
}

const amazons_plugin* amazons_plugin_entry(void) {
  static const amazons_plugin plugin = {
      .size = sizeof(amazons_plugin),
      .abi_version = AMAZONS_ABI_VERSION,
      .name = "My C bot",
      .description = "Shoots next to enemy amazons",
      .choose_move = choose_move,
  };
  return &plugin;
}
/* The second version. */
