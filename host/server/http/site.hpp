// Decides from a request's head alone whether it is answered, and by which route. So nobody's body
// is read before they have shown a key.
//
// A page sends its key as a header. The cookie opens only the pages' own files, since a browser
// also sends it to every other server on the same machine, whatever its port.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "server/http/route.hpp"

namespace amazons::host {

struct RequestHead {
  std::string_view method;
  std::string_view target;
  std::function<std::string(const char* name)> header;  // Empty if there is none.
  std::optional<std::uint64_t> body_size;               // Nothing if it comes in chunks.
};

struct RouteCall {
  const Route* route;
  HttpRequest request;
  std::string cookie_to_set = {};
};

struct Site {
  Routes routes;
  std::function<Caller(const std::string& key)> identify;
  std::string pass;     // The cookie's value.
  std::string address;  // As in links: "https://example.org/amazons/".
  bool is_on_network = false;

  // Or the refusal. It is quick, and never throws.
  std::variant<RouteCall, HttpResponse> admit(const RequestHead& head) const;
};

// Runs the route, and turns what that throws into an answer.
HttpResponse answer(const RouteCall& call);

HttpResponse refusal(int status, std::string_view message);

}  // namespace amazons::host
