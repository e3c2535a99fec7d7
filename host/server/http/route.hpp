// A route is a plain function from a request to an answer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/embedded.hpp"
#include "core/base/errors.hpp"
#include "core/base/sizes.hpp"
#include "core/base/text.hpp"
#include "server/http/events.hpp"

namespace amazons::host {

// Each may do what those before it may. A `visitor` has only the cookie that opens the pages'
// files.
enum class Access : std::uint8_t { anyone, visitor, guest, owner };

struct Caller {
  Access access = Access::anyone;
  std::string id = {};  // Tells guests apart. It is no secret.
};

struct HttpRequest {
  Caller caller;
  std::map<std::string, std::string> query;  // With "*" for the end of a path that is left open.
  std::string body = {};

  bool has(const std::string& name) const { return query.contains(name); }

  // Each throws InputError.
  const std::string& text(const std::string& name) const;
  std::int64_t integer(const std::string& name, std::int64_t least = 0,
                       std::int64_t most = INT64_MAX) const;
  std::size_t count(const std::string& name, std::size_t most = SIZE_MAX / 2) const;

  template <class Enum, class Names>
  Enum choice(const std::string& name, const Names& names) const {
    const auto found = std::ranges::find(names, text(name));
    if (found == names.end())
      throw InputError("there is no {} '{}'. Reload the page.", name, excerpt(text(name)));
    return static_cast<Enum>(found - names.begin());
  }
};

struct HttpResponse {
  HttpResponse(std::string json) : body(std::move(json)) {}  // NOLINT(google-explicit-constructor)
  HttpResponse(std::shared_ptr<EventListener> listener)      // NOLINT(google-explicit-constructor)
      : type("text/event-stream"), events(std::move(listener)) {}

  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
  std::shared_ptr<EventListener> events;
};

// An answer with this status. An InputError is one with 400, and a Conflict one with 409.
class Refusal : public std::runtime_error {
 public:
  Refusal(int status, const std::string& message) : std::runtime_error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

inline constexpr int kDefaultPort = 8610;
inline constexpr std::size_t kLargestUsualBody = 64 * kKiB;  // The moves of the longest game fit.
inline constexpr std::size_t kLargestUpload = 8 * kMiB;

struct Route {
  Access access;
  std::function<HttpResponse(const HttpRequest&)> answer;  // Many run at once.
  std::size_t largest_body = kLargestUsualBody;
  // It may throw before the body is read. All connections wait for it, so it must be quick.
  std::function<void(const HttpRequest&)> screen = nullptr;
};

// By method and path, as in "GET /api/runs". A path may end in "/*".
using Routes = std::map<std::string, Route>;

// Each at /PATH, and `front_page` at /.
void add_files(Routes& routes, EmbeddedFiles files, Access access,
               std::string_view front_page = {});

// For a browser to save under that name, and never to show.
HttpResponse download(std::string bytes, std::string_view name);

std::string percent_encoded(std::string_view text);

}  // namespace amazons::host
