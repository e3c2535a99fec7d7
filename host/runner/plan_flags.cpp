#include "runner/plan_flags.hpp"

#include "os/files.hpp"

namespace amazons::host {

Words player_flags_of(const Plan& plan) {
  Words words;
  for (const auto& [key, value] : plan.limit_flags) words.insert(words.end(), {"--" + key, value});
  for (const fs::path& folder : plan.plugin_folders) {
    if (is_folder(folder)) words.insert(words.end(), {"--plugins", folder.string()});
  }
  if (plan.sandbox) words.emplace_back("--sandbox");
  for (const fs::path& path : plan.sandbox_readable)
    words.insert(words.end(), {"--sandbox-read", path.string()});
  return words;
}

Words game_flags_of(const Plan& plan) {
  const Position& board = plan.board.position();
  Words words{"--board", name_or_fen(board)};
  if (plan.openings.empty())
    words.insert(words.end(), {"--openings", std::to_string(plan.random_plies)});
  return words;
}

}  // namespace amazons::host
