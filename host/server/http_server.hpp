// HTTP on loopback, for this machine's own pages only. It knows nothing of the game.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/embedded.hpp"
#include "core/base/time.hpp"
#include "os/files.hpp"
#include "server/conflict.hpp"

namespace amazons::host {

inline constexpr std::size_t kLargestRequest = 8 * kMiB;

struct HttpRequest {
  std::map<std::string, std::string> query;
  std::string_view body;

  bool has(const std::string& name) const { return query.contains(name); }

  // Both throw InputError.
  const std::string& text(const std::string& name) const;
  std::int64_t integer(const std::string& name, std::int64_t least, std::int64_t most) const;
};

class HttpServer {
 public:
  // Returns JSON, or throws InputError (400) or Conflict (409). Many run at once.
  using Handler = std::function<std::string(const HttpRequest&)>;

  // The next event, on one line, or nothing if none came in time. `seen` starts at 0 for each
  // listener, and is the source's to update.
  using EventSource =
      std::function<std::optional<std::string>(std::int64_t& seen, Milliseconds timeout)>;

  // Port 0 picks a free one. Throws InputError if the port cannot be had.
  explicit HttpServer(int port);
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  std::string address() const;

  // Each at /PATH, and index.html also at /.
  void serve_files(EmbeddedFiles files);
  void get(const std::string& path, Handler handler);
  void post(const std::string& path, Handler handler);
  void stream(const std::string& path, EventSource source);

  // Throws Interrupted once the last handler has returned. Call defer_interrupts first.
  [[noreturn]] void run();

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace amazons::host
