#include "commands/serving.hpp"

#include <nlohmann/json.hpp>
#include "core/base/json.hpp"
#include "os/console.hpp"
#include "os/folders.hpp"
#include "os/network.hpp"
#include "os/open_browser.hpp"
#include "os/system.hpp"
#include "server/keys.hpp"

namespace amazons::host {
namespace {

constexpr int kLastPort = 65'535;
constexpr const char* kLoopback = "127.0.0.1";

std::string checked_url(const std::string& url) {
  std::string_view rest = url;
  const bool is_web = take_prefix(rest, "https://") || take_prefix(rest, "http://");
  if (!is_web || rest.empty() || rest.starts_with('/') ||
      rest.find_first_of("?#@ \"<>\\&") != std::string_view::npos || ascii_only(url) != url) {
    throw InputError("--url is '{}', but must be an address like https://amazons.example.org/.",
                     excerpt(url));
  }
  return url.ends_with('/') ? url : url + '/';
}

std::string address_of(const HttpServer& server, const Arguments& arguments) {
  if (const auto url = arguments.find("--url")) return checked_url(*url);
  std::string host = server.is_on_every_address() ? own_network_address()
                                                  : arguments.find("--listen").value_or(kLoopback);
  if (host.empty()) {
    print_warning(
        "this machine's address on the network is not known, so links work only here. Give it with "
        "--url.");
    host = kLoopback;
  }
  return fmt::format("http://{}:{}/", host.find(':') == std::string::npos ? host : '[' + host + ']',
                     server.port());
}

// Through a file, since every user of the machine can read a command's arguments.
bool open_with_key(const std::string& address, const fs::path& folder) {
  const fs::path page = folder / "open.html";
  write_file(
      page,
      fmt::format(
          R"(<!doctype html><meta name="referrer" content="no-referrer"><meta http-equiv="refresh" content="0; url={0}"><a href="{0}">Amazons</a>)",
          replace_all(address, "&", "&amp;")));
  return open_browser(page.string());
}

}  // namespace

std::vector<Parameter> with_server_parameters(std::vector<Parameter> own) {
  own.insert(
      own.end(),
      {{"--port", "N", fmt::format("{} by default; 0 picks a free one", kDefaultPort)},
       {"--listen", "ADDRESS", "Let other machines in: an address of this one, or 0.0.0.0 for all"},
       {"--url", "URL", "The address to put into links, as behind a proxy"},
       {"--no-open", "", "Only print the address"}});
  return own;
}

Serving::Serving(const Arguments& arguments)
    : opens_browser_(!arguments.has("--no-open")),
      prints_json_(arguments.has("--json")),
      server_(arguments.find("--listen").value_or(kLoopback),
              static_cast<int>(arguments.integer("--port", 0, kLastPort).value_or(kDefaultPort))),
      address_(address_of(server_, arguments)) {
  allow_many_open_files();
}

void Serving::run(Routes routes, std::function<Caller(const std::string&)> identify,
                  const std::string& owner_key, const std::string& secret, const std::string& page,
                  std::string_view what) {
  Site site{std::move(routes), std::move(identify), id_of_key("pages " + secret), address_,
            server_.is_on_network()};
  // The tests and the benchmark go by this list, so that no route escapes them.
  site.routes["GET /api/routes"] = {Access::owner, [&site](const HttpRequest&) {
                                      std::vector<std::string> names;
                                      for (const auto& [name, route] : site.routes)
                                        names.push_back(json_string(name));
                                      return '[' + join(names, ",") + ']';
                                    }};
  const std::string address =
      fmt::format("{}{}{}key={}", address_, page, page.empty() ? '?' : '&', owner_key);
  write_output((prints_json_ ? json_text({{"address", address}}) : address) + "\n");
  std::optional<ScratchFolder> for_browser;
  const bool opened = opens_browser_ && open_with_key(address, for_browser.emplace().path());
  print_note(fmt::format(
      "{} It holds your key, so keep it to yourself. Ctrl-C stops {}.",
      opened ? "that address should open in your browser." : "open that address in a browser.",
      what));
  server_.run(site);
}

}  // namespace amazons::host
