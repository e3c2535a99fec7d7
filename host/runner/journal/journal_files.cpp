#include "runner/journal/journal_files.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bots/spec/spec.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"

namespace amazons::host {

namespace {

constexpr std::string_view kWholeJournal = "games.jsonl";

bool is_named_for_shard(const fs::path& file) {
  const std::string name = file.filename().string();
  std::string_view rest = name;
  return take_prefix(rest, "games-") && !take_digits(rest).empty() && take_prefix(rest, "-of-") &&
         !take_digits(rest).empty() && rest == ".jsonl";
}

std::vector<fs::path> jsonl_files_in(const fs::path& folder) {
  std::vector<fs::path> files = entries_of(folder);
  std::erase_if(files, [](const fs::path& path) {
    return path.extension() != ".jsonl" || path.filename().string().starts_with('.') ||
           !is_file(path);
  });
  return files;
}

bool is_journal(const fs::path& file) {
  std::ifstream text = open_file(file);
  return begins_with_header(text);
}

// Why a journal under a name of the user's does not belong with these, if it does not.
std::optional<std::string> why_apart(const fs::path& file, const std::vector<fs::path>& journals) {
  std::ifstream text = open_file(file);
  const JournalStart start = read_start_of_journal(text);
  for (const fs::path& journal : journals) {
    std::ifstream other = open_file(journal);
    const std::string run_id = read_start_of_journal(other).run_id;
    if (!run_id.empty() && run_id != start.run_id) return "another run's journal";
    if (start.first_games.empty() || has_any_game(other, start.first_games)) {
      return "a copy of " + journal.filename().string();
    }
  }
  return std::nullopt;
}

}  // namespace

fs::path journal_path(const fs::path& folder, const Plan& plan, std::size_t shard) {
  if (plan.shards == 1) return folder / kWholeJournal;
  return folder / fmt::format("games-{}-of-{}.jsonl", shard, plan.shards);
}

bool holds_run(const fs::path& folder) {
  return std::ranges::any_of(jsonl_files_in(folder), is_journal);
}

std::vector<fs::path> journals_in(const fs::path& folder, const NoteListener& on_note) {
  std::vector<fs::path> others = jsonl_files_in(folder);
  const bool has_shards = std::ranges::any_of(others, is_named_for_shard);
  std::vector<fs::path> journals;
  std::erase_if(others, [&](const fs::path& file) {
    const bool is_own = has_shards ? is_named_for_shard(file) : file.filename() == kWholeJournal;
    if (is_own) journals.push_back(file);
    return is_own || !is_journal(file);
  });
  // Of two renamed copies, the longer one is the later.
  std::ranges::stable_sort(others, std::greater(), [](const fs::path& file) {
    std::error_code gone;
    return fs::file_size(file, gone);
  });
  for (const fs::path& file : others) {
    if (const auto cause = why_apart(file, journals); !cause) {
      if (on_note && !journals.empty())
        on_note(
            fmt::format("{} is read too, since it has games that the others lack.", shown(file)));
      journals.push_back(file);
    } else if (on_note) {
      on_note(fmt::format("{} is not read, since it seems to be {}.", shown(file), *cause));
    }
  }
  return journals;
}

std::optional<Plan> find_plan(const fs::path& folder) {
  std::optional<Plan> latest;
  for (const fs::path& file : journals_in(folder)) {
    std::ifstream text = open_file(file);
    for_each_header(text, shown(file), [&](Plan plan) {
      if (latest && plan.id != latest->id) {
        throw InputError(
            "this is another run than the folder's other journals. Move one of them away.");
      }
      if (!latest || plan.revision > latest->revision) latest = std::move(plan);
    });
  }
  return latest;
}

Plan read_plan(const fs::path& folder) {
  if (auto plan = find_plan(folder)) return *std::move(plan);
  throw InputError("{} {}. Name the folder that holds a run's .jsonl journal.", shown(folder),
                   is_folder(folder) ? "holds no run" : "is not a folder");
}

// Paths are left out, since each machine may keep its files elsewhere.
bool has_same_settings(const Entry& one, const Entry& other) {
  const auto settings_of = [](const BotSource& bot) {
    std::map<std::string, std::string> settings{{"defaults", bot.defaults}, {"kind", bot.kind}};
    const auto without_paths = [](const std::string& text) {
      return text.substr(text.find_last_of("/\\") + 1);
    };
    for (const Key& key : bot.keys) settings[lower(key.name)] = without_paths(key.value);
    // An archive's name is no command once it is unpacked.
    if (bot.command.size() == 1 && archive_stem(bot.command.front())) return settings;
    for (const std::string& word : bot.command) settings["command"] += without_paths(word) + '\n';
    return settings;
  };
  return settings_of(one.bot) == settings_of(other.bot);
}

void require_same_bots(const fs::path& folder, const Plan& plan) {
  // Each machine has its own build of such a bot. A key may add a file, such as weights.
  const auto is_only_bundled = [](const BotSource& bot) {
    const auto is_of_key = [](const Key& path) { return path.name.find('=') != std::string::npos; };
    return bot.bundled && std::ranges::none_of(bot.paths, is_of_key);
  };
  const auto is_same = [&](const Entry& one, const Entry& other) {
    return one.can_start == other.can_start && has_same_settings(one, other) &&
           (is_only_bundled(one.bot) || one.bot.digest == other.bot.digest);
  };
  for (const fs::path& file : plan.shards > 1 ? journals_in(folder) : std::vector<fs::path>()) {
    std::ifstream text = open_file(file);
    for_each_header(text, shown(file), [&](const Plan& other) {
      const auto entry = std::ranges::mismatch(plan.entries, other.entries, is_same).in1;
      if (other.revision != plan.revision || entry == plan.entries.end()) return;
      throw InputError(
          "this shard had another {} than the first. Delete its journal and resume, or keep its "
          "games with resume --accept-changes.",
          entry->name);
    });
  }
}

Run read_run(const fs::path& folder, const Plan& plan, const NoteListener& on_note) {
  JournalReader reader(folder, plan);
  for (const fs::path& file : journals_in(folder, on_note)) {
    std::ifstream text = open_file(file);
    JournalCursor cursor;
    reader.read(text, file, shown(file), cursor);
  }
  reader.run().advance();
  return std::move(reader.run());
}

std::string_view GameFetcher::line(const Result& result) {
  std::ifstream& file = files_[result.file];
  if (!file.is_open()) file = open_file(run_.file_of(result));
  file.clear();
  if (!std::getline(file.seekg(static_cast<std::streamoff>(result.offset)), line_)) {
    throw std::runtime_error(shown(run_.file_of(result)) + " has been cut or removed.");
  }
  return trim(line_);
}

GameRecord GameFetcher::record(const Result& result) {
  return record_from_json(parse_json(line(result)));
}

}  // namespace amazons::host
