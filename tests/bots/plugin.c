/* A plugin that plays its first legal move. A test varies it by defining these macros. */
#include <amazons/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef ON_LOAD
#define ON_LOAD
#endif
#ifndef ON_MOVE
#define ON_MOVE
#endif

static const char* choose_move(void* self, const amazons_request* request, amazons_answer* answer) {
  size_t count = 0;
  answer->move = request->legal_moves(request, &count)[0];
  (void)self;
  ON_MOVE;
  return NULL;
}

static const char* set_option(void* self, const char* name, const char* value) {
  (void)self;
  (void)fprintf(stderr, "%s is %s\n", name, value);
  return NULL;
}

const amazons_plugin* amazons_plugin_entry(void) {
  static const char* const options[] = {"name Width type spin default 8 min 1 max 64", NULL};
  static amazons_plugin plugin = {.size = sizeof(amazons_plugin),
                                  .abi_version = AMAZONS_ABI_VERSION,
                                  .options = options,
                                  .set_option = set_option,
                                  .choose_move = choose_move};
  ON_LOAD;
  return &plugin;
}
