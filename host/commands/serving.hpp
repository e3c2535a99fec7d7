// What the commands that run a server have in common: their flags, their address and their start.
#pragma once

#include "commands/commands.hpp"
#include "server/http/http_server.hpp"

namespace amazons::host {

std::vector<Parameter> with_server_parameters(std::vector<Parameter> own);

class Serving {
 public:
  // Takes the port. Make it before whatever the routes use, since that must end first.
  explicit Serving(const Arguments& arguments);

  // As in links. It ends in a slash.
  const std::string& address() const { return address_; }

  // Prints the address of `page` with the owner's key, opens it, and serves until Ctrl-C. The
  // pages' cookie follows from `secret`.
  [[noreturn]] void run(Routes routes, std::function<Caller(const std::string&)> identify,
                        const std::string& owner_key, const std::string& secret,
                        const std::string& page, std::string_view what);

 private:
  bool opens_browser_;
  bool prints_json_;
  HttpServer server_;
  std::string address_;
};

}  // namespace amazons::host
