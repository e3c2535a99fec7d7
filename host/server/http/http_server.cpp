#include "server/http/http_server.hpp"

#include <utility>  // Boost 1.74 needs it first.

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <list>
#include <thread>

#include "core/base/platform.hpp"
#include "core/base/time.hpp"
#include "os/interrupt.hpp"

namespace amazons::host {

namespace {

namespace net = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using net::ip::tcp;

constexpr std::uint32_t kLargestHead = 16 * kKiB;
constexpr std::chrono::seconds kPatience{30};   // For a head, and for any sign of life after it.
constexpr std::chrono::seconds kHeartbeat{10};  // So that a page can tell a dead connection.
constexpr std::chrono::seconds kTimeToDrain{5};
constexpr Milliseconds kInterruptPoll{20};
constexpr std::size_t kWorkers = 12;

// Beyond this many connections that have shown no key, the oldest makes room.
constexpr std::size_t kMostStrangers = 2000;
// Each key has its own room, so that no guest can use up the memory or the threads.
constexpr std::size_t kRoomOfCaller = 8;
constexpr std::size_t kRoomForUpload = kRoomOfCaller / 2 + 1;  // So there is one at a time.
constexpr std::size_t kSmallAnswer = 32 * kKiB;  // It needs no room while it waits to be read.
constexpr std::size_t kMostConnectionsOfCaller = 2500;

class Connection;

struct Share {
  std::size_t connections = 0;  // With a request or a stream.
  std::size_t room = kRoomOfCaller;
  std::list<std::shared_ptr<Connection>> waiting;
};

// What the connections have in common. Only the thread of `io` uses the lists.
struct Hub {
  const Site* site = nullptr;
  std::list<std::weak_ptr<Connection>> strangers;
  net::io_context io{1};
  std::map<std::string, Share> shares;
  net::thread_pool workers{kWorkers};
  net::thread_pool uploads{1};  // A thread's heap stays as large as it once was.
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Hub& hub, tcp::socket socket)
      : hub_(hub), socket_(std::move(socket)), timer_(hub.io) {}

  void read_head() {
    become_stranger();
    parser_.emplace();
    parser_->header_limit(kLargestHead);
    parser_->body_limit(UINT64_MAX);  // The route's own limit is checked before the body is read.
    close_after(kPatience);
    http::async_read_header(
        socket_, buffer_, *parser_,
        [self = shared_from_this()](error_code error, std::size_t) { self->on_head(error); });
  }

  void close() {
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
    stop_being_stranger();
    if (events_) std::exchange(events_, nullptr)->attach(nullptr);
    give_up_share();
  }

 private:
  // The next step, unless the connection has failed.
  auto then(void (Connection::*next)()) {
    return [self = shared_from_this(), next](error_code error, std::size_t) {
      error || !self->socket_.is_open() ? self->close() : (*self.*next)();
    };
  }

  void after(Duration time, void (Connection::*next)()) {
    timer_.expires_after(time);
    timer_.async_wait([self = shared_from_this(), next, due = timer_.expiry()](error_code error) {
      if (!error && self->timer_.expiry() == due && self->socket_.is_open()) (*self.*next)();
    });
  }

  void close_after(Duration time) { after(time, &Connection::close); }

  void become_stranger() {
    stop_being_stranger();
    if (hub_.strangers.size() >= kMostStrangers) hub_.strangers.front().lock()->close();
    as_stranger_ = hub_.strangers.insert(hub_.strangers.end(), weak_from_this());
  }

  void stop_being_stranger() {
    if (as_stranger_) hub_.strangers.erase(*std::exchange(as_stranger_, std::nullopt));
  }

  void on_head(error_code error) {
    if (!socket_.is_open()) return;
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      return refuse(refusal(
          431, "The request's head is over the limit of 16 KiB. Clear this site's cookies."));
    }
    const bool is_malformed =
        error.category() == make_error_code(http::error::bad_method).category() &&
        error != http::error::end_of_stream && error != http::error::partial_message;
    if (is_malformed)
      return refuse(refusal(400, "The request is malformed. This server speaks plain HTTP."));
    if (error) return close();
    const auto& head = parser_->get();
    const std::string method(head.method_string());
    const std::string target(head.target());
    const std::uint64_t size = parser_->content_length().value_or(0);
    auto verdict =
        hub_.site->admit({method, target, [&](const char* name) { return std::string(head[name]); },
                          parser_->chunked() ? std::nullopt : std::optional(size)});
    if (auto* const response = std::get_if<HttpResponse>(&verdict))
      return refuse(std::move(*response));
    call_ = std::get<RouteCall>(std::move(verdict));
    is_upload_ = size > kLargestUsualBody;
    // A small body must come within the head's time, and takes no room meanwhile.
    is_upload_ ? join_queue() : invite_body();
  }

  void join_queue() {
    Share& share = hub_.shares[call_.request.caller.id];
    const bool has_key = call_.request.caller.access >= Access::guest;
    if (has_key && share.connections >= kMostConnectionsOfCaller) {
      return refuse(refusal(429, "Too many tabs use this link at once. Close some."));
    }
    if (has_key) stop_being_stranger();
    timer_.expires_at(net::steady_timer::time_point::max());
    share_ = &share;
    ++share.connections;
    share.waiting.push_back(shared_from_this());
    let_in(share);
  }

  static void let_in(Share& share) {
    for (auto next = share.waiting.begin(); next != share.waiting.end() && share.room > 0;) {
      const std::size_t needed = (*next)->is_upload_ ? kRoomForUpload : 1;
      if (needed > share.room) {
        ++next;
        continue;
      }
      const std::shared_ptr<Connection> connection = *next;
      next = share.waiting.erase(next);
      if (!connection->socket_.is_open()) continue;
      share.room -= connection->room_ = needed;
      connection->is_upload_ ? connection->invite_body() : connection->run_route();
    }
  }

  void give_up_room() {
    if (room_ == 0) return;
    share_->room += std::exchange(room_, 0);
    let_in(*share_);
  }

  void give_up_share() {
    give_up_room();
    if (share_ != nullptr) --std::exchange(share_, nullptr)->connections;
  }

  // Some clients, such as curl, ask before they send a large body.
  void invite_body() {
    if (!equal_ignoring_case(std::string(parser_->get()[http::field::expect]), "100-continue"))
      return read_body();
    static constexpr std::string_view kGoOn = "HTTP/1.1 100 Continue\r\n\r\n";
    if (is_upload_) close_after(kPatience);
    net::async_write(socket_, net::buffer(kGoOn), then(&Connection::read_body));
  }

  void read_body() {
    if (parser_->is_done()) return is_upload_ ? run_route() : join_queue();
    if (is_upload_) close_after(kPatience);
    buffer_.reserve(is_upload_ ? kLargestHead : 0);  // Or it would be read 512 bytes at a time.
    http::async_read_some(socket_, buffer_, *parser_, then(&Connection::read_body));
  }

  void run_route() {
    timer_.expires_at(net::steady_timer::time_point::max());
    call_.request.body = std::move(parser_->get().body());
    net::post(is_upload_ ? hub_.uploads : hub_.workers, [self = shared_from_this()]() mutable {
      HttpResponse response = answer(std::exchange(self->call_, {}));
      net::io_context& io = self->hub_.io;
      net::post(io, [self = std::move(self), response = std::move(response)]() mutable {
        const bool stays = self->parser_->keep_alive() && !response.events;
        self->send(std::move(response), stays);
      });
    });
  }

  // The connection then ends, or an unread body would count as the next request.
  void refuse(HttpResponse response) { send(std::move(response), false); }

  void send(HttpResponse response, bool stays) {
    head_ = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nConnection: {}\r\nCache-Control: no-store\r\n"
        "Content-Security-Policy: default-src 'self'; img-src 'self' data:; base-uri 'none'; "
        "frame-ancestors 'none'\r\n"
        "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n",
        response.status, std::string(http::obsolete_reason(http::int_to_status(response.status))),
        response.type, stays ? "keep-alive" : "close");
    if (!response.events) response.headers["Content-Length"] = std::to_string(response.body.size());
    for (const auto& [name, value] : response.headers)
      head_ += fmt::format("{}: {}\r\n", name, value);
    head_ += "\r\n";
    auto next = stays ? &Connection::await_next_request : &Connection::hang_up;
    if (parser_->get().method() != http::verb::head) {
      body_ = std::move(response.body);
      if ((events_ = std::move(response.events))) next = &Connection::begin_stream;
    }
    if (body_.size() < kSmallAnswer) give_up_room();
    close_after(kPatience + kPatience * (body_.size() / kMiB));
    net::async_write(socket_,
                     std::array<net::const_buffer, 2>{net::buffer(head_), net::buffer(body_)},
                     then(next));
  }

  void forget_request() {
    parser_.reset();
    std::string().swap(head_);
    std::string().swap(body_);
    buffer_.shrink_to_fit();
  }

  void await_next_request() {
    give_up_share();
    forget_request();
    read_head();
  }

  // Closing with input unread would reset the connection before the client has read its answer.
  void hang_up() {
    give_up_share();
    forget_request();
    become_stranger();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    close_after(kTimeToDrain);
    drain();
  }

  void drain() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kLargestHead), then(&Connection::drain));
  }

  void begin_stream() {
    give_up_room();
    forget_request();
    buffer_.clear();
    // A page says no more, so whatever ends this read ends the stream.
    socket_.async_read_some(buffer_.prepare(1), then(&Connection::close));
    events_->attach([&io = hub_.io, known = weak_from_this()] {
      net::post(io, [known] {
        if (const auto self = known.lock(); self && self->events_ && !self->event_)
          self->send_news();
      });
    });
    send_news();
  }

  void send_news() {
    EventListener::News news = events_->take();
    event_ = std::move(news.text);
    if (news.is_last) return close();
    event_ ? write_event() : after(kHeartbeat, &Connection::send_heartbeat);
  }

  void send_heartbeat() {
    event_ = std::make_shared<const std::string>(":\n\n");
    write_event();
  }

  void write_event() {
    close_after(kPatience);
    net::async_write(socket_, net::buffer(*event_), then(&Connection::send_news));
  }

  Hub& hub_;
  tcp::socket socket_;
  net::steady_timer timer_;
  boost::beast::flat_buffer buffer_{2 * kLargestHead};
  std::optional<http::request_parser<http::string_body>> parser_;
  std::optional<std::list<std::weak_ptr<Connection>>::iterator> as_stranger_;
  RouteCall call_ = {};
  Share* share_ = nullptr;
  std::size_t room_ = 0;
  bool is_upload_ = false;
  std::string head_;
  std::string body_;
  std::shared_ptr<EventListener> events_;
  std::shared_ptr<const std::string> event_;  // While it is being written.
};

}  // namespace

struct HttpServer::Listener {
  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      if (error) return make_room();
      socket.set_option(tcp::no_delay(true), error);
      std::make_shared<Connection>(hub, std::move(socket))->read_head();
      accept();
    });
  }

  // The descriptors may have run out.
  void make_room() {
    if (!hub.strangers.empty()) hub.strangers.front().lock()->close();
    pause.expires_after(Milliseconds(1));
    pause.async_wait([this](error_code) { accept(); });
  }

  Hub hub;
  tcp::acceptor acceptor{hub.io};
  net::steady_timer pause{hub.io};
};

namespace {

// If a server is killed as it starts a bot, that process holds the port until its own exec.
void bind_patiently(tcp::acceptor& acceptor, const tcp::endpoint& address, error_code& error) {
  for (int tries = 50; tries > 0; --tries) {
    acceptor.bind(address, error);
    if (error != net::error::address_in_use) return;
    std::this_thread::sleep_for(Milliseconds(20));
  }
}

}  // namespace

HttpServer::HttpServer(const std::string& host, int port)
    : listener_(std::make_unique<Listener>()) {
  error_code error;
  const auto found = tcp::resolver(listener_->hub.io)
                         .resolve(host, std::to_string(port), tcp::resolver::passive, error);
  tcp::acceptor& acceptor = listener_->acceptor;
  if (!error) acceptor.open(found.begin()->endpoint().protocol(), error);
  // For a quick restart. On Windows it would let two servers share the port.
  if (!error && !kOnWindows) acceptor.set_option(tcp::acceptor::reuse_address(true));
  if (!error) bind_patiently(acceptor, found.begin()->endpoint(), error);
  if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
  if (error == net::error::address_in_use || error == net::error::access_denied ||
      error == net::error::no_permission) {
    throw InputError(
        "port {} is in use, or not allowed. Choose another with --port, or --port 0 for a free "
        "one.",
        port);
  }
  if (error) {
    throw InputError(
        "--listen is '{}', which is no address of this machine: {}. Give one without a port, or "
        "0.0.0.0 for all.",
        excerpt(host), error.message());
  }
}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->acceptor.local_endpoint().port(); }

bool HttpServer::is_on_network() const {
  return !listener_->acceptor.local_endpoint().address().is_loopback();
}

bool HttpServer::is_on_every_address() const {
  return listener_->acceptor.local_endpoint().address().is_unspecified();
}

void HttpServer::run(const Site& site) {
  Hub& hub = listener_->hub;
  hub.site = &site;
  listener_->accept();
  while (!interrupted()) hub.io.run_for(kInterruptPoll);
  listener_->acceptor.close();
  for (net::thread_pool* const pool : {&hub.workers, &hub.uploads}) {
    pool->stop();
    pool->join();
  }
  throw Interrupted{};
}

}  // namespace amazons::host
