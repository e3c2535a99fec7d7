#include "report/html/html_report.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "report/html/page_data.hpp"
#include "runner/journal/converted_games.hpp"

namespace amazons::host {

namespace {

// About 20 MB, which a phone still opens.
constexpr double kMostGamesInPage = 10'000;
constexpr double kMostMovesInPage = 1'000'000;

constexpr std::string_view kLinksBegin = "<!-- links -->";
constexpr std::string_view kLinksEnd = "<!-- end of links -->";
constexpr std::string_view kOfflinePolicy =
    R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )"
    R"(style-src 'unsafe-inline'; script-src 'unsafe-inline'">)";

std::string_view page_file(std::string_view path) {
  return std::ranges::find(report_page_files(), path, &EmbeddedFile::path)->bytes;
}

std::string joined_page_files(std::string_view extension) {
  std::string text;
  for (const EmbeddedFile& file : report_page_files()) {
    if (file.path.ends_with(extension)) text += file.bytes;
  }
  return text;
}

// A page on file:// may not import, so the modules become one. Their names must not clash.
std::string without_imports(std::string script) {
  for (std::size_t at = 0; (at = script.find("\nimport ", at)) != std::string::npos;) {
    script.erase(at, script.find(';', at) + 1 - at);
  }
  return script;
}

std::string icon_link() {
  const std::string icon =
      replace_all(replace_all(page_file("shared/icon.svg"), "#", "%23"), "\"", "'");
  return R"(<link rel="icon" href="data:image/svg+xml,)" + icon + "\">";
}

// Without a '<', no name can end the element or open a comment in it.
std::string for_script_element(std::string_view json) { return replace_all(json, "<", "\\u003c"); }

double share_that_fits(const Results& results) {
  double moves = 1;
  results.for_each(
      [&](std::size_t, const Result& result) { moves += result.moves.white + result.moves.black; });
  const auto games = static_cast<double>(std::max<std::size_t>(results.count(), 1));
  return std::min({1.0, kMostGamesInPage / games, kMostMovesInPage / moves});
}

// Over the cap it takes whole pairs at even steps, so that no player or round is favoured.
void write_games_for_page(const Run& run, const PageData& data, std::ostream& out) {
  const double share = share_that_fits(run.results());
  const std::vector<std::size_t> forfeits = data.listed_forfeits();
  std::size_t seen = 0;
  std::map<std::size_t, const Result*> chosen;  // By their ids on the page.
  run.results().for_each([&](std::size_t id, const Result& result) {
    const std::size_t pair = seen++ / 2;
    const bool sampled = std::ceil(static_cast<double>(pair + 1) * share) >
                         std::ceil(static_cast<double>(pair) * share);
    if (sampled || std::ranges::binary_search(forfeits, id))
      chosen[data.aliases().id(id)] = &result;
  });
  std::vector<const Result*> results;
  results.reserve(chosen.size());
  for (const auto& [id, result] : chosen) results.push_back(result);
  const auto as_json = [&](const Result& result, GameRecord record) {
    return for_script_element(data.game(result, std::move(record)));
  };
  std::string_view separator = "\n";
  convert_games(run, results, as_json,
                [&](const std::string& json) { out << std::exchange(separator, ",\n") << json; });
}

}  // namespace

void write_html_report(const Run& run, const Standings& standings, const std::string& anonymity_key,
                       std::ostream& out) {
  const std::string_view page = page_file("run.html");
  const std::size_t rest = page.find(kLinksEnd) + kLinksEnd.size();
  const std::size_t end = page.rfind("</body>");
  out << page.substr(0, page.find(kLinksBegin)) << kOfflinePolicy << icon_link() << "<style>\n"
      << joined_page_files(".css") << "</style>" << page.substr(rest, end - rest) << "<div hidden>"
      << page_file("shared/icons.svg") << "</div>\n";

  const PageData data(run, true, anonymity_key);
  out << R"(<script type="application/json" id="run-data">{"summary":)"
      << for_script_element(data.summary(standings)) << R"(,"games":[)";
  write_games_for_page(run, data, out);
  out << "]}</script>\n<script type=\"module\">\n"
      << without_imports(joined_page_files(".js")) << "</script>\n"
      << page.substr(end);
}

}  // namespace amazons::host
