#include "report/html/aliases.hpp"
#include "bots/store/cache.hpp"
#include "os/system.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

namespace amazons::host {

std::string anonymity_key(const fs::path& run_folder, bool is_wanted) {
  const fs::path file = run_folder / kAnonymityFile;
  const fs::path page = run_folder / "report.html";
  // A page that is anonymous stays so, even if its key is lost.
  const auto is_anonymous = [&] {
    const std::string start = is_file(page) ? read_start_of_file(page, 16 * kMiB) : "";
    return start.find(R"("name":"Results")") != start.npos &&
           start.find(R"("name":"Entry )") != start.npos;
  };
  if (!is_file(file) && (is_wanted || is_anonymous())) {
    write_file(file, random_digits(32) + '\n');
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  }
  return is_file(file) ? "key " + read_file(file, kKiB) : "";
}

Aliases::Aliases(const Run& run, const std::string& key) : plan_(run.plan()) {
  if (key.empty()) return;
  std::map<std::size_t, std::size_t> by_label;
  for (const Entry& entry : plan_.entries) {
    // The marks' opponents keep their places, as does the entry that runs a gauntlet.
    std::size_t label = labels_.size();
    const bool is_fixed =
        label < (plan_.format->view == PairingsView::opponents ? 1 : plan_.opponents);
    for (std::string text = key + entry.name; !is_fixed;) {
      text = digest_of([&](const ByteSink& add) { add(text); });
      label = 1000 + std::stoul(text.substr(0, 7), nullptr, 16) % 9000;
      if (!by_label.contains(label)) break;
    }
    by_label[label] = labels_.size();
    labels_.push_back(label);
  }
  numbers_.resize(labels_.size());
  for (std::size_t next = 0; const auto& [label, entry] : by_label) numbers_[entry] = next++;

  // The earlier entry has White first, so a pair's games go by their aliases too.
  std::vector<std::array<std::size_t, 6>> games;
  run.results().for_each([&](std::size_t id, const Result& result) {
    const std::size_t white = numbers_[result.entries.white];
    const std::size_t black = numbers_[result.entries.black];
    const ScheduledGame game = run.schedule().at(id);
    games.push_back({game.round.value_or(0), std::max(white, black), std::min(white, black),
                     game.opening, white, id});
  });
  std::ranges::sort(games);
  ids_.resize(run.schedule().size());
  for (std::size_t i = 0; i < games.size(); ++i) ids_[games[i].back()] = i;
}

std::string Aliases::name(std::size_t entry) const {
  if (!hide_names() || entry < plan_.opponents) return plan_.entries[entry].name;
  return fmt::format("Entry {}", std::max<std::size_t>(labels_[entry], 1));
}

}  // namespace amazons::host
