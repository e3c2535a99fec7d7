#include "commands/commands.hpp"
#include "commands/runs/run_and_report.hpp"
#include "commands/runs/run_flags.hpp"
#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "runner/journal/journal_files.hpp"
#include "runner/run_folder.hpp"

namespace amazons::host {

namespace {

// The run's command stopped before it had a journal, and is given again.
int begin_again(Words words, const fs::path& folder, const Arguments& arguments) {
  if (!is_folder(words.front()))
    throw InputError("the run in {} never began. Give its command again.", shown(folder));
  fs::current_path(words.front());
  words.erase(words.begin());
  for (const std::string flag : {"--out", "--concurrency"}) {
    if (flag != "--out" && !arguments.has(flag)) continue;
    const auto is_it = [&](const std::string& word) {
      return word == flag || word.starts_with(flag + '=');
    };
    if (const auto old = std::ranges::find_if(words, is_it); old != words.end())
      words.erase(old, std::min(old + (*old == flag ? 2 : 1), words.end()));
    words.insert(words.begin() + 1,
                 {flag, flag == "--out" ? folder.string() : arguments.get(flag)});
  }
  for (const std::string flag : {"--json", "--watch", "--log-all"}) {
    if (flag != "--log-all" || arguments.has(flag)) std::erase(words, flag);
    if (arguments.has(flag)) words.insert(words.begin() + 1, flag);
  }
  return dispatch(host_command_line(), words);
}

int run_resume(const Arguments& arguments) {
  const fs::path folder = full_path(arguments.get("DIR"));

  EntryChanges changes{arguments.all("--add"), arguments.all("--replace"), arguments.all("--drop"),
                       arguments.has("--accept-changes"), arguments.has("--refresh")};
  if (const auto text = arguments.find("CLASS")) {
    if (!changes.refresh)
      throw InputError("resume does not expect '{0}'. To take in that class, write --refresh {0}",
                       excerpt(*text));
    changes.class_to_refresh = full_path(*text);
  }
  changes.games = arguments.integer("--games", 1, kMostGames);
  changes.logs_all = arguments.has("--log-all");
  changes.no_sandbox = arguments.has("--no-sandbox");
  if (const Words words = unfinished_command(folder); words.size() > 1 && !holds_run(folder)) {
    if (!changes.add.empty() || !changes.replace.empty() || !changes.drop.empty() ||
        changes.games || changes.class_to_refresh || read_shard_count(arguments))
      throw InputError(
          "the run in {} never began, so it cannot be changed. Resume it as it is, or give its "
          "command again.",
          shown(folder));
    return begin_again(words, folder, arguments);
  }
  const std::size_t shards = read_plan(folder).shards;
  if (const auto count = read_shard_count(arguments); count && count != shards) {
    throw InputError(
        "this run was begun in {} shard(s), not {}. Give that number, or leave --shard "
        "and --slurm out.",
        shards, *count);
  }
  if (arguments.has("--shard") && !changes.empty()) {
    throw InputError("a change of the run concerns every shard. Leave --shard out.");
  }
  return resume_and_report(arguments, folder, changes);
}

}  // namespace

Command resume_command() {
  return {
      "resume", "Finish a stopped run, lengthen it, or change its entries",
      joined({{{"DIR", "", "The run's folder", Count::one},
               {"CLASS", "", "With --refresh: a new download, in place of the run's own class"},
               {"--refresh", "", "Take in the new and changed entries, and play only their games"},
               {"--add", "PLAYER", "Enter a late player; may be repeated", Count::any},
               {"--replace", "PLAYER", "Give an entry a new version, or go back to NAME@VERSION",
                Count::any},
               {"--drop", "NAME", "Take an entry and its games out of the results", Count::any},
               {"--games", "N",
                "Play a match or a rating on to N games, or each pairing of a tournament"},
               log_all_parameter(),
               {"--no-sandbox", "",
                "Let late work into an unconfined run of release 1 without confining it"},
               {"--accept-changes", "",
                "Take in the players' files as they are now, and keep their games"}},
              workload_parameters()}),
      "amazons-host resume results/class --replace class/alice --add late/bob", run_resume};
}

}  // namespace amazons::host
