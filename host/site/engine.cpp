// The site's engine.wasm: a bundled plugin that speaks the stdio protocol in a worker.
#include <emscripten/bind.h>

#include <map>

#include "players/plugin/plugin_player.hpp"
#include "players/stdio/uci_loop.hpp"

// The build gives each plugin's entry a name of its own.
extern "C" amazons::host::PluginEntry greedy_entry, mcts_entry, otrera_entry, random_entry;

namespace amazons::host {
namespace {

class Engine {
 public:
  explicit Engine(const std::string& name) {
    const std::map<std::string, PluginEntry*> entries{{"greedy", greedy_entry},
                                                      {"mcts", mcts_entry},
                                                      {"otrera", otrera_entry},
                                                      {"random", random_entry}};
    player_ = make_plugin_player(name, *entries.at(name));
  }

  // Returns when it has obeyed all the lines that have come.
  void obey() {
    InputLines input;
    uci_loop(*player_, input);
  }

 private:
  std::unique_ptr<Player> player_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::class_<Engine>("Engine").constructor<std::string>().function("obey", &Engine::obey);
}

}  // namespace amazons::host
