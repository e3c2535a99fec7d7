// The site's board.wasm: the board's routes, with a worker's messages in the place of sockets.
#include <emscripten/bind.h>

#include "server/http/site.hpp"
#include "server/tables/routes.hpp"
#include "site/worker_bot.hpp"

namespace amazons::host {
namespace {

using emscripten::val;

constexpr std::chrono::seconds kBetweenHeartbeats{10};

// A call's answer comes in pieces, of which only the first has a head.
void send_piece(const std::string& call, const val& head, std::string_view bytes, bool is_last) {
  const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
  val::module_property("send")(call, head, emscripten::typed_memory_view(bytes.size(), first),
                               is_last);
}

val head_of(const HttpResponse& response) {
  val headers = val::object();
  headers.set("Content-Type", response.type);
  for (const auto& [name, value] : response.headers) headers.set(name, value);
  val head = val::object();
  head.set("status", response.status);
  head.set("headers", headers);
  return head;
}

// Only the site's own pages can reach it, so every caller is the owner.
std::string header_of_owner(std::string_view name) {
  if (name == "Host") return "localhost";
  return name == "Authorization" ? "Bearer" : "";
}

// An app is started anew for each visit, so a person keeps the opponent of their latest game.
BySide<Occupant> first_seats(const PlayerMenu& menu, const Library& library) {
  BySide<Occupant> seats{occupant_of(menu.person()), occupant_of(menu.default_opponent())};
  library.for_each(0, [&](const LibraryEntry& latest) {
    if (!latest.record) return false;
    const auto [white, black] = library.read(latest.id).seated;
    if (white.kind != black.kind) seats.black = black.kind == Sitter::bot ? black : white;
    return false;
  });
  return seats;
}

class Board {
 public:
  explicit Board(const std::string& folder)
      : menu_([](const auto& options) { return worker_starter("otrera", options); }),
        library_(folder,
                 [](const fs::path& file) { val::module_property("noteChange")(file.string()); }),
        tables_({menu_, library_, [](const std::string&) { return false; }},
                {.seated = first_seats(menu_, library_), .is_blank = true}),
        site_{.identify = [](const std::string&) { return Caller{Access::owner}; },
              .address = "http://localhost/"} {
    for (const char* plugin : {"greedy", "mcts", "otrera", "random"})
      menu_.add_bot(plugin, worker_starter(plugin));
    add_board_routes(site_.routes, tables_, [](const std::string&, const GameVisitor&) {
      throw InputError("Only amazons-host has runs. Choose a file.");
    });
    site_.routes["GET /api/runs"] = {Access::owner,
                                     [](const HttpRequest&) { return std::string("[]"); }};
    alarm_.start([this] { return send_news(); });
  }

  void answer(const std::string& call, const std::string& method, const std::string& target,
              std::string body) {
    auto admitted = site_.admit({method, target, header_of_owner, body.size()});
    if (auto* const route = std::get_if<RouteCall>(&admitted)) {
      route->request.body = std::move(body);
      admitted = host::answer(*route);
    }
    const auto& response = std::get<HttpResponse>(admitted);
    send_piece(call, head_of(response), response.body, !response.events);
    if (!response.events) return;
    listeners_[call] = response.events;
    response.events->attach([this] { alarm_.ring(); });
    alarm_.ring();
  }

  void hang_up(const std::string& call) { listeners_.erase(call); }

 private:
  Instant send_news() {
    std::erase_if(listeners_, [](const auto& listener) {
      const auto [text, is_last] = listener.second->take();
      send_piece(listener.first, val::undefined(), text ? *text : ":\n\n", is_last);
      return is_last;
    });
    return Clock::now() + kBetweenHeartbeats;
  }

  StallWatch stall_watch_;  // A phone freezes a page that is out of sight.
  Alarm alarm_;
  PlayerMenu menu_;
  Library library_;
  Tables tables_;
  Site site_;
  std::map<std::string, std::shared_ptr<EventListener>> listeners_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(board) {
  emscripten::class_<Board>("Board")
      .constructor<std::string>()
      .function("answer", &Board::answer)
      .function("hangUp", &Board::hang_up);
}

}  // namespace amazons::host
