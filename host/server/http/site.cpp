#include "server/http/site.hpp"

#include <charconv>

#include "core/base/json.hpp"
#include "os/machine_fault.hpp"

namespace amazons::host {
namespace {

constexpr const char* kNoKey =
    "This needs a key. Open the whole link that you were sent, or if the server is yours, the "
    "address that it printed. If you did, that link has been withdrawn: ask for a new one.";

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char byte = text.front() == '+' ? ' ' : text.front();
    if (byte == '%') {
      if (text.size() < 3 ||
          std::from_chars(&text[1], text.data() + 3, byte, 16).ptr != text.data() + 3) {
        throw Refusal(400, "The address has a % without two hexadecimal digits. Write % as %25.");
      }
      text.remove_prefix(2);
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

std::string_view take_before(std::string_view& text, char separator) {
  const std::string_view piece = take_while(text, [&](char c) { return c != separator; });
  text.remove_prefix(text.empty() ? 0 : 1);
  return piece;
}

std::map<std::string, std::string> parse_query(std::string_view text) {
  std::map<std::string, std::string> query;
  while (!text.empty()) {
    std::string_view value = take_before(text, '&');
    const std::string_view name = take_before(value, '=');
    query[percent_decoded(name)] = percent_decoded(value);
  }
  return query;
}

// Empty if it is not a name with perhaps a port.
std::string without_port(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon == std::string_view::npos || host.ends_with(']')) return lower(host);
  return parse_integer(host.substr(colon + 1)) ? lower(host.substr(0, colon)) : "";
}

// With any port, so that a tunnel works. Another name may be a web site's, pointed at this machine.
bool is_own_host(const Site& site, std::string_view host, std::string_view own_host) {
  const std::string name = without_port(host);
  if (name.empty()) return false;
  const bool is_number =
      name.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
  return name == "127.0.0.1" || name == "localhost" || name == "[::1]" ||
         name == without_port(own_host) || (site.is_on_network && is_number);
}

bool is_foreign(const Site& site, const RequestHead& head) {
  const std::size_t name = site.address.find("//") + 2;
  const std::string own_origin = lower(site.address.substr(0, site.address.find('/', name)));
  const std::string host = head.header("Host");
  if (!is_own_host(site, host, own_origin.substr(name))) return true;
  if (const std::string origin = head.header("Origin"); !origin.empty()) {
    return origin != "http://" + host && origin != "https://" + host && origin != own_origin;
  }
  // Another site's <img> or <script> sends no Origin. A link from there is harmless.
  return head.header("Sec-Fetch-Site").ends_with("-site") &&
         head.header("Sec-Fetch-Dest") != "document";
}

// The servers of two users on one machine must not overwrite each other's.
std::string cookie_of(const Site& site) {
  return fmt::format("amazons-{}={}", site.pass.substr(0, 8), site.pass);
}

void identify_caller(const Site& site, const RequestHead& head, RouteCall& call) {
  HttpRequest& request = call.request;
  const std::string authorization = head.header("Authorization");
  std::string_view key = authorization;
  if (equal_ignoring_case(take_word(key), "Bearer")) {
    request.caller = site.identify(std::string(trim(key)));
  } else if (request.has("key") && head.method != "POST") {
    request.caller = site.identify(request.text("key"));
    call.cookie_to_set = cookie_of(site) + "; Max-Age=34560000; HttpOnly; SameSite=Lax";
  } else {
    if (head.header("Cookie").find(cookie_of(site)) != std::string::npos)
      request.caller = {Access::visitor};
    return;
  }
  if (request.caller.access == Access::anyone) throw Refusal(401, kNoKey);
}

const Route* find_route(const Routes& routes, const std::string& name, HttpRequest& request) {
  auto found = routes.find(name);
  if (const std::size_t last = name.rfind('/') + 1; found == routes.end()) {
    found = routes.find(name.substr(0, last) + '*');
    request.query["*"] = name.substr(last);
  }
  return found == routes.end() ? nullptr : &found->second;
}

RouteCall admit_or_throw(const Site& site, const RequestHead& head) {
  if (is_foreign(site, head)) {
    throw Refusal(403,
                  "This server answers only its own page. Open the address it printed, or start it "
                  "with this one as --url.");
  }
  std::string_view query = head.target;
  const std::string_view path = take_before(query, '?');
  RouteCall call{nullptr, {{}, parse_query(query)}};
  identify_caller(site, head, call);
  const std::string_view method = head.method == "HEAD" ? "GET" : head.method;
  call.route = find_route(site.routes, fmt::format("{} {}", method, path), call.request);
  const Access has = call.request.caller.access;
  const Access needs = call.route == nullptr ? Access::visitor : call.route->access;
  if (has < needs && has < Access::guest) throw Refusal(401, kNoKey);
  if (has < needs) throw Refusal(403, "Your link does not allow that. Ask the one who sent it.");
  if (method != "GET" && method != "POST")
    throw Refusal(405, "This server takes only GET and POST.");
  if (call.route == nullptr) throw Refusal(404, fmt::format("There is no {} here.", excerpt(path)));
  if (!head.body_size || !head.header("Content-Encoding").empty()) {
    throw Refusal(411, "Send the body as it is, with a Content-Length.");
  }
  if (const std::size_t most = method == "POST" ? call.route->largest_body : 0;
      *head.body_size > most) {
    throw Refusal(413,
                  fmt::format("The request is over the limit of {} {}. Send less.",
                              most / (most < kMiB ? kKiB : kMiB), most < kMiB ? "KiB" : "MiB"));
  }
  if (call.route->screen) call.route->screen(call.request);
  return call;
}

// For the exception that is being handled.
HttpResponse refusal_for_exception() try { throw; } catch (const Refusal& error) {
  return refusal(error.status(), error.what());
} catch (const InputError& error) {
  return refusal(400, error.what());
} catch (const Conflict& error) {
  return refusal(409, error.what());
} catch (const std::system_error& error) {
  if (!is_full_disk(error.code())) return refusal(500, error.code().message());
  return refusal(507,
                 "The server's disk is full, so nothing was done. Try again once it has room.");
} catch (const std::exception& error) {
  return refusal(500, error.what());
} catch (const Interrupted&) {
  return refusal(503, "The server is stopping. Start it again.");
}

}  // namespace

std::variant<RouteCall, HttpResponse> Site::admit(const RequestHead& head) const try {
  return admit_or_throw(*this, head);
} catch (const Refusal& error) {
  HttpResponse response = refusal_for_exception();
  if (error.status() == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (head.header("Accept").starts_with("text/html")) {  // A person reads it.
    response.type = "text/plain; charset=utf-8";
    response.body = error.what();
  }
  return response;
} catch (...) {
  return refusal_for_exception();
}

HttpResponse answer(const RouteCall& call) try {
  HttpResponse response = call.route->answer(call.request);
  if (!call.cookie_to_set.empty()) response.headers["Set-Cookie"] = call.cookie_to_set;
  return response;
} catch (...) {
  return refusal_for_exception();
}

HttpResponse refusal(int status, std::string_view message) {
  HttpResponse response{fmt::format(R"({{"error":{}}})", json_string(message))};
  response.status = status;
  return response;
}

}  // namespace amazons::host
