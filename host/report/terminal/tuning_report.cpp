#include "report/terminal/tuning_report.hpp"

#include <fmt/format.h>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/base/words.hpp"
#include "os/files.hpp"
#include "os/own_command.hpp"
#include "report/terminal/table.hpp"
#include "runner/plan_flags.hpp"

namespace amazons::host {

namespace {

std::string toml_key(const std::string& name) {
  const bool is_bare = std::ranges::all_of(
      name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
  return is_bare ? name : json_string(name);
}

}  // namespace

std::string tuned_settings(const Run& run) {
  const OptionValues values = run.spsa().value().result();
  std::string text = "[option]\n";
  for (std::size_t i = 0; i < values.size(); ++i)
    text +=
        fmt::format("{} = {}\n", toml_key(run.plan().tuning.value().options[i].name), values[i]);
  return text;
}

std::string test_of_tuning(const Run& run) {
  const Plan& plan = run.plan();
  const OptionValues values = run.spsa().value().result();
  const std::string& player = plan.entries.front().player;
  // A path that needed no quotes by itself needs them before a key.
  const bool is_path = path_exists(plan.entries.front().base / player);
  std::string tuned = (is_path ? quote(player) : player) + ",name=tuned";
  std::string before = (is_path ? quote(player) : player) + ",name=untuned";
  for (std::size_t i = 0; i < values.size(); ++i) {
    const TunedOption& option = plan.tuning.value().options[i];
    tuned += fmt::format(",option.{}={}", quote(option.name), values[i]);
    before += fmt::format(",option.{}={}", quote(option.name), option.start);
  }
  Words words{"match", tuned, before, "--sprt", "0,10"};
  for (const Words& flags : {game_flags_of(plan), player_flags_of(plan)})
    words.insert(words.end(), flags.begin(), flags.end());
  return join_words(words);
}

std::string tuning_report(const Run& run) {
  const OptionValues values = run.spsa().value().result();
  std::vector<Row> rows{{"Option", "Lowest", "Highest", "Start", "Tuned", ""}};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [name, low, high, start] = run.plan().tuning.value().options[i];
    const bool is_at_edge =
        high - low > 10 && 20 * std::min(values[i] - low, high - values[i]) < high - low;
    rows.push_back({name, std::to_string(low), std::to_string(high), std::to_string(start),
                    std::to_string(values[i]), is_at_edge ? "near the end of its range" : ""});
  }
  return format_table(rows, "<>>>><") +
         printable(fmt::format(
             "\nFor bot.toml:\n\n{}\nA tuning proves no gain. To test these values:\n{} {}\n",
             tuned_settings(run), own_command(), test_of_tuning(run)));
}

}  // namespace amazons::host
