#include "core/journal/upgrade.hpp"

#include <nlohmann/json.hpp>

#include "core/base/text.hpp"

namespace amazons::host {
namespace {

// The entries of a plain folder had their full paths, and release 1.0 did not note that folder.
void mark_as_hand_in(nlohmann::json& entry, nlohmann::json& classes) {
  const fs::path path = unquote(entry.at("player").get<std::string>());

  const bool is_of_1_0 = !entry.at("fingerprint").get<std::string>().starts_with("2:");
  const nlohmann::json folder = path.parent_path();
  if (is_of_1_0 && path.is_absolute() && classes.empty()) classes.push_back(folder);
  const std::string id = (path.extension() == ".so" ? path.stem() : path.filename()).string();
  if (std::count(classes.begin(), classes.end(), folder) > 0)
    entry["hand_in"] = {{"id", id}, {"student", entry.at("name")}};
}

}  // namespace

void upgrade_from_version_1(nlohmann::json& run) {
  run["limit_flags"] = run.at("limits");
  if (!run.contains("classes")) run["classes"] = nlohmann::json::array();
  const bool is_contest = run.at("format") != "match";
  for (nlohmann::json& entry : run.at("entries")) {
    const std::string defaults = entry.at("defaults");
    entry["defaults_file"] =
        defaults.ends_with(".defaults.toml") ? "hand-ins/.defaults.toml" : defaults;
    if (entry.contains("hand_in")) {
      nlohmann::json& hand_in = entry["hand_in"];
      hand_in.update({{"id", entry.at("name")}, {"is_late", hand_in.at("late")}});
      entry["base"] = "";
    } else if (is_contest) {
      mark_as_hand_in(entry, run["classes"]);
    }
    for (const char* const key : {",literal-args=true", ",build-on-change=true"})
      entry["player"] = replace_all(entry.at("player").get<std::string>(), key, "");
    entry["problem"] = {{"cause", entry.at("problem")},
                        {"culprit", entry.contains("lacks_tool") ? "machine" : "bot"}};
    entry["turns"] =
        nlohmann::json::array({entry.at("since")});  // Clang makes no list of braces alone.
    entry["is_tried"] = true;
  }
  run["confines_late_work"] = true;  // Nobody was asked for --no-sandbox.
}

// Two rungs were Otrera at full strength, which now reaches their ratings with fewer nodes.
LimitValues limits_after_upgrade(const Entry& entry, const Plan& plan) {
  if (plan.rungs.empty() || &entry == &plan.entries.back()) return entry.limits;
  if (entry.name == "full 11000") return {{"nodes", "2000"}};
  if (entry.name == "full 16000") return {{"nodes", "3200"}};
  return entry.limits;
}

}  // namespace amazons::host
