#include "bots/resolve/revision.hpp"

#include <map>
#include <mutex>

#include "core/base/errors.hpp"
#include "core/base/text.hpp"
#include "os/folders.hpp"
#include "os/process/child.hpp"
#include "os/system.hpp"

namespace amazons::host {

namespace {

constexpr auto kLongestGit = std::chrono::minutes(5);

// Its output. `failure` begins the message if it fails.
std::string run_git(const fs::path& folder, Words words, const std::string& failure) {
  if (!find_on_path("git")) throw InputError("rev needs git, which is not on PATH. Install it.");
  words.insert(words.begin(), "git");
  const auto [status, output] = run_for_output({words, folder}, kLongestGit);
  const std::string said(trim(output.text()));
  if (!status || !status->ok()) throw InputError("{} git says: {}", failure, excerpt(said, 300));
  return said.substr(said.rfind('\n') + 1);  // Warnings come before it.
}

}  // namespace

Checkout check_out(const fs::path& path, const std::string& revision) {
  static std::mutex mutex;
  static std::map<std::string, ScratchFolder> trees;  // By their commits.
  const std::scoped_lock lock(mutex);
  const fs::path real = fs::canonical(path);
  const fs::path folder = is_folder(real) ? real : real.parent_path();
  const fs::path top =
      run_git(folder, {"rev-parse", "--show-toplevel"},
              fmt::format("rev needs a git repository, and {} is in none.", shown(path)));
  const std::string commit =
      run_git(top, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"},
              fmt::format("rev is '{}', which is no commit. Give a branch, a tag or a hash.",
                          excerpt(revision)));
  const fs::path tree = trees[commit].path() / top.filename();
  if (!is_folder(tree)) {
    const std::string failure = fmt::format("{} cannot be checked out.", excerpt(revision));
    try {
      run_git(top, {"clone", "--quiet", "--shared", "--no-checkout", ".", tree.string()}, failure);
      run_git(tree, {"checkout", "--quiet", "--detach", commit}, failure);
    } catch (...) {
      trees.erase(commit);
      throw;
    }
  }
  const fs::path copy = real == top ? tree : tree / real.lexically_relative(top);
  if (!path_exists(copy)) {
    throw InputError(
        "{} is not in {}. Name a folder whose sources are committed, with a bot.toml that builds "
        "them.",
        shown(path), excerpt(revision));
  }
  return {copy, commit, top};
}

}  // namespace amazons::host
