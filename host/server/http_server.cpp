#include "server/http_server.hpp"

#include <httplib.h>

#include <semaphore>
#include <thread>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "os/interrupt.hpp"
#include "os/listening_socket.hpp"

namespace amazons::host {

namespace {

using Routing = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kJson = "application/json";
constexpr int kMostStreams = 24;
constexpr int kThreads = 2 * kMostStreams;  // A stream holds one for as long as it is open.
constexpr Milliseconds kHeartbeat{250};     // Only a write shows that a tab has closed.
constexpr Milliseconds kBetweenEvents{15};  // A screen shows no more than this.
constexpr int kSilentSeconds = 4;           // Ctrl-C may have to wait as long.
constexpr Milliseconds kInterruptPoll{20};

void refuse(httplib::Response& response, int status, std::string_view message) {
  response.status = status;
  response.set_content(fmt::format(R"({{"error":{}}})", json_string(message)), kJson);
}

// With any port, so that a tunnel works. Another name may be a web site's, pointed at loopback.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.find(':');
  if (colon != std::string_view::npos && !parse_integer(host.substr(colon + 1))) return false;
  const std::string name = lower(host.substr(0, colon));
  return name == kLoopback || name == "localhost";
}

bool is_foreign(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  if (!is_loopback(host)) return true;
  if (request.has_header("Origin")) return request.get_header_value("Origin") != "http://" + host;
  // Another site's <img> or <script> sends no Origin. A link from there is harmless.
  return request.get_header_value("Sec-Fetch-Site").ends_with("-site") &&
         request.get_header_value("Sec-Fetch-Dest") != "document";
}

Routing guard(const httplib::Request& request, httplib::Response& response) {
  // httplib has no switch for either, and compressing an answer takes longer than making it.
  const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
  const_cast<httplib::Request&>(request).ranges.clear();

  const bool reads = request.method == "GET" || request.method == "HEAD";
  if (is_foreign(request)) {
    refuse(response, 403, "This server answers only its own page. Open the address it printed.");
  } else if (!reads && request.method != "POST") {
    refuse(response, 405, "This server takes only GET and POST.");
  } else if (!reads &&
             (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
              request.has_header("Content-Encoding"))) {
    // httplib would read such a body past the limit.
    refuse(response, 411, "Send the body as it is, with a Content-Length.");
  } else {
    return Routing::Unhandled;
  }
  return Routing::Handled;
}

// For the refusals that are httplib's own.
void explain_status(const httplib::Request& request, httplib::Response& response) {
  if (!response.body.empty()) return;
  std::string message = "The request is malformed. Reload the page.";
  if (response.status == 404) message = fmt::format("There is no {} here.", excerpt(request.path));
  if (response.status == 413) {
    message = fmt::format("The request is over the limit of {} MiB. Send a smaller file.",
                          kLargestRequest / kMiB);
  }
  refuse(response, response.status, message);
}

httplib::Server::Handler answering(HttpServer::Handler handler) {
  return
      [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
        try {
          response.set_content(
              handler({{request.params.begin(), request.params.end()}, request.body}), kJson);
        } catch (const InputError& error) {
          refuse(response, 400, error.what());
        } catch (const Conflict& error) {
          refuse(response, 409, error.what());
        } catch (const std::exception& error) {
          refuse(response, 500, error.what());
        }
      };
}

std::string media_type(std::string_view path) {
  static const std::map<std::string_view, std::string> types{{".html", "text/html"},
                                                             {".css", "text/css"},
                                                             {".js", "text/javascript"},
                                                             {".svg", "image/svg+xml"}};
  return types.at(path.substr(path.rfind('.'))) + "; charset=utf-8";
}

}  // namespace

const std::string& HttpRequest::text(const std::string& name) const {
  const auto found = query.find(name);
  if (found == query.end()) throw InputError("The request lacks '{}'. Reload the page.", name);
  return found->second;
}

std::int64_t HttpRequest::integer(const std::string& name, std::int64_t least,
                                  std::int64_t most) const {
  return integer_between(name, text(name), least, most);
}

struct HttpServer::Listener {
  httplib::Server server;
  int port = 0;
  Socket socket = -1;
  std::counting_semaphore<kMostStreams> free_streams{kMostStreams};
};

HttpServer::HttpServer(int port) : listener_(std::make_unique<Listener>()) {
  httplib::Server& server = listener_->server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_socket_options([this](socket_t socket) {
    listener_->socket = static_cast<Socket>(socket);
    allow_quick_restart(listener_->socket);
  });
  // One request a connection, or the unread body of a refused request would count as the next.
  server.set_keep_alive_max_count(1).set_keep_alive_timeout(kSilentSeconds);
  server.set_read_timeout(kSilentSeconds).set_write_timeout(kSilentSeconds);
  server.set_tcp_nodelay(true).set_payload_max_length(kLargestRequest);
  server.set_pre_routing_handler(guard).set_error_handler(httplib::Server::Handler(explain_status));
  server.set_default_headers({
      {"Cache-Control", "no-store"},
      {"Content-Security-Policy",
       "default-src 'self'; img-src 'self' data:; "
       "base-uri 'none'; frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
  });

  if (port == 0) {
    listener_->port = server.bind_to_any_port(kLoopback);
  } else if (server.bind_to_port(kLoopback, port)) {
    listener_->port = port;
  }
  if (listener_->port <= 0) {
    throw InputError(
        "port {} is in use, or not allowed. Choose another with --port, or --port 0 for a free "
        "one.",
        port);
  }
  lengthen_backlog(listener_->socket);
  accept_only_with_data(listener_->socket);
}

HttpServer::~HttpServer() = default;

std::string HttpServer::address() const {
  return fmt::format("http://{}:{}/", kLoopback, listener_->port);
}

void HttpServer::serve_files(EmbeddedFiles files) {
  for (const EmbeddedFile& file : files) {
    const auto send = [&file, type = media_type(file.path)](const httplib::Request&,
                                                            httplib::Response& response) {
      response.set_content(file.bytes.data(), file.bytes.size(), type);
    };
    listener_->server.Get(fmt::format("/{}", file.path), send);
    if (file.path == "index.html") listener_->server.Get("/", send);
  }
}

void HttpServer::get(const std::string& path, Handler handler) {
  listener_->server.Get(path, answering(std::move(handler)));
}

void HttpServer::post(const std::string& path, Handler handler) {
  listener_->server.Post(path, answering(std::move(handler)));
}

void HttpServer::stream(const std::string& path, EventSource source) {
  listener_->server.Get(path, [this, source = std::move(source)](const httplib::Request&,
                                                                 httplib::Response& response) {
    if (!listener_->free_streams.try_acquire()) {
      refuse(response, 429, fmt::format("{} tabs are open already. Close one.", kMostStreams));
      return;
    }
    const auto send_next = [&source, seen = std::int64_t{0}](std::size_t,
                                                             httplib::DataSink& sink) mutable {
      const auto event = source(seen, kHeartbeat);
      const std::string text = event ? "data: " + *event + "\n\n" : ":\n\n";
      if (interrupted() || !sink.write(text.data(), text.size())) return false;
      std::this_thread::sleep_for(kBetweenEvents);
      return true;
    };
    response.set_chunked_content_provider("text/event-stream", send_next,
                                          [this](bool) { listener_->free_streams.release(); });
  });
}

void HttpServer::run() {
  httplib::Server& server = listener_->server;
  const std::jthread watch([&server](const std::stop_token& ended) {
    while (!ended.stop_requested() && !(interrupted() && server.is_running())) {
      std::this_thread::sleep_for(kInterruptPoll);
    }
    server.stop();
  });
  server.listen_after_bind();
  throw_if_interrupted();
  throw std::runtime_error("the server can no longer accept connections. Start it again.");
}

}  // namespace amazons::host
