#include "server/http/route.hpp"

#include <cctype>

namespace amazons::host {
namespace {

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

std::size_t HttpRequest::count(const std::string& name, std::size_t most) const {
  return static_cast<std::size_t>(integer(name, 0, static_cast<std::int64_t>(most)));
}

void add_files(Routes& routes, EmbeddedFiles files, Access access, std::string_view front_page) {
  for (const EmbeddedFile& file : files) {
    const Route route{access, [&file](const HttpRequest&) {
                        HttpResponse response{std::string(file.bytes)};
                        response.type = media_type(file.path);
                        return response;
                      }};
    routes.emplace(fmt::format("GET /{}", file.path), route);
    if (file.path == front_page) routes.emplace("GET /", route);
  }
}

HttpResponse download(std::string bytes, std::string_view name) {
  HttpResponse response{std::move(bytes)};
  response.type = "application/octet-stream";
  response.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + percent_encoded(name);
  return response;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || c == '-' || c == '_';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace amazons::host
