// The explorer's routes. A server has one collection at a time, until it stops.
#include <amazons/notation.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/json.hpp"
#include "core/base/platform.hpp"
#include "core/explorer/explorer.hpp"
#include "core/records/game_reader.hpp"
#include "os/decoding.hpp"
#include "os/folders.hpp"
#include "os/interrupt.hpp"
#include "server/tables/routes.hpp"
#include "server/tables/table_request.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kMostMovesListed = 100;
// There the file is in memory, and nothing else is answered while it is read.
constexpr std::size_t kLargestFileInBrowser = 32 * kMiB;

struct Collection {
  std::string name;
  Explorer explorer = {};
  std::size_t bad_games = 0;
  std::vector<std::string> notes = {};  // With the first bad game's problem.

  void add(const GameRecord& record) {
    throw_if_interrupted();
    explorer.add(record);
  }
};

class ExplorerDesk {
 public:
  // A file comes in pieces, so that it need not fit in memory.
  void take_piece(const HttpRequest& request) {
    const std::scoped_lock lock(loading_);
    if (request.count("at", kLargestGameFile) == 0) {
      upload_.emplace();
      uploader_ = request.text("tab");
      write_file(uploaded_file(request), "");
    }
    AppendFile file(uploaded_file(request));
    if (file.size() != request.count("at"))
      throw Conflict("A piece of the file is missing. Load it again.");
    if (kInBrowser && file.size() + request.body.size() > kLargestFileInBrowser) {
      throw InputError(
          "The file is over the site's limit of {} MiB. Split it, or use amazons-host.",
          kLargestFileInBrowser / kMiB);
    }
    file.append(request.body);
  }

  void read_upload(const HttpRequest& request) {
    const std::scoped_lock lock(loading_);
    Collection games{excerpt(request.text("name"))};
    std::ifstream bytes = open_file(uploaded_file(request));
    const auto on_bad_game = [&](const std::string& problem) {
      if (games.bad_games++ == 0) games.notes.push_back(problem);
    };
    for_each_game(bytes, games.name,
                  {.on_note = [&](const std::string& note) { games.notes.push_back(note); },
                   .on_bad_game = on_bad_game,
                   .decode = decode_to_utf8},
                  [&](GameRecord&& record) { games.add(record); });
    if (games.explorer.games() == 0) throw InputError("No game can be read. {}", games.notes.at(0));
    bytes.close();
    upload_.reset();
    show(std::move(games));
  }

  void take_run(const std::string& name, const RunReader& read_run) {
    const std::scoped_lock lock(loading_);
    Collection games{name};
    read_run(name, [&](GameRecord&& record) { games.add(record); });
    show(std::move(games));
  }

  std::string describe(const Position& position) {
    std::unique_lock lock(showing_);
    const std::shared_ptr<const Collection> games = shown_;
    lock.unlock();
    if (!games) return "null";
    const std::vector<ExploredMove> moves = games->explorer.moves_in(position);
    nlohmann::json list = nlohmann::json::array();
    std::size_t here = 0;
    for (const ExploredMove& move : moves) {
      here += move.games;
      if (list.size() == kMostMovesListed) continue;
      list.push_back({{"move", to_string(move.move)},
                      {"games", move.games},
                      {"white", move.wins.white},
                      {"black", move.wins.black}});
    }
    return json_text({{"name", games->name},
                      {"games", games->explorer.games()},
                      {"badGames", games->bad_games},
                      {"notes", games->notes},
                      {"fen", to_fen(position)},
                      {"gamesHere", here},
                      {"movesHere", moves.size()},
                      {"moves", list}});
  }

 private:
  fs::path uploaded_file(const HttpRequest& request) const {
    if (!upload_ || uploader_ != request.text("tab"))
      throw Conflict("Another tab has begun to load a file. Load yours again.");
    return upload_->path() / "games";
  }

  void show(Collection games) {
    games.explorer.finish();
    const std::scoped_lock lock(showing_);
    shown_ = std::make_shared<const Collection>(std::move(games));
  }

  std::mutex loading_;
  std::optional<ScratchFolder> upload_;
  std::string uploader_;
  std::mutex showing_;
  std::shared_ptr<const Collection> shown_;
};

}  // namespace

void add_explorer_routes(Routes& routes, Tables& tables, const RunReader& read_run) {
  const auto desk = std::make_shared<ExplorerDesk>();
  const auto loading = [](std::function<void(const HttpRequest&)> load) {
    return [load = std::move(load)](const HttpRequest& request) {
      load(request);
      return std::string("{}");
    };
  };
  routes["POST /api/explorer/piece"] = {
      Access::owner, loading([desk](const HttpRequest& request) { desk->take_piece(request); }),
      kLargestUpload};
  routes["POST /api/explorer/file"] = {
      Access::owner, loading([desk](const HttpRequest& request) { desk->read_upload(request); })};
  routes["POST /api/explorer/run"] = {Access::owner,
                                      loading([desk, read_run](const HttpRequest& request) {
                                        desk->take_run(request.text("run"), read_run);
                                      })};
  routes["POST /api/explorer/moves"] = {
      Access::owner, [desk, &tables](const HttpRequest& request) {
        return desk->describe(
            read_table(*table_named_in(tables, request), request, [](const TableRequest& allowed) {
              allowed.require_analysis();
              return allowed.game().position();
            }));
      }};
}

}  // namespace amazons::host
