// HTTP over sockets, which no other file knows. One thread serves all the connections, so a slow
// client holds up nobody; the routes run on others.
#pragma once

#include <memory>
#include <string>

#include "server/http/site.hpp"

namespace amazons::host {

class HttpServer {
 public:
  // `host` is an address or a name of this machine, and port 0 picks a free one. Throws InputError.
  HttpServer(const std::string& host, int port);
  ~HttpServer();
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;

  int port() const;
  bool is_on_network() const;
  bool is_on_every_address() const;

  // Throws Interrupted once the last route has returned. Call defer_interrupts first.
  [[noreturn]] void run(const Site& site);

 private:
  struct Listener;

  std::unique_ptr<Listener> listener_;
};

}  // namespace amazons::host
