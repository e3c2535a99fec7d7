#include "server/keys.hpp"

#include "bots/store/cache.hpp"
#include "os/locked_file.hpp"
#include "os/system.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kDigitsOfKey = 32;

}  // namespace

std::string id_of_key(std::string_view key) {
  return digest_of([&](const ByteSink& add) { add(key); });
}

std::string make_key() { return random_digits(kDigitsOfKey); }

fs::path private_data_folder() {
  const auto folder = data_folder();
  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  if (folder) fs::create_directories(*folder, error);
  if (folder && !error) fs::permissions(*folder, fs::perms::owner_all, error);
  if (folder && !error) return *folder;
  throw InputError(
      "the board cannot keep its games in {}: {}. Set XDG_DATA_HOME to a folder that you can write "
      "in.",
      folder ? shown(*folder) : "your home folder", error.message());
}

Keys::Keys(const fs::path& folder) : links_(folder / "links") {
  const fs::path file = folder / "key";
  const FolderLock one_at_a_time(folder);
  if (is_file(file)) of_owner_ = trim(read_file(file, kMiB));
  // A short one could be guessed, and other characters would not survive in an address.
  if (of_owner_.size() >= kDigitsOfKey && percent_encoded(of_owner_) == of_owner_) return;
  write_file(file, (of_owner_ = make_key()) + '\n');
}

Caller Keys::identify(const std::string& key) const {
  std::string id = id_of_key(key);
  if (id == id_of_key(of_owner_)) return {Access::owner, std::move(id)};
  return is_link(id) ? Caller{Access::guest, std::move(id)} : Caller{};
}

std::string Keys::make_link() const {
  const std::string key = make_key();
  write_file(links_ / id_of_key(key), key);
  return id_of_key(key);
}

std::optional<std::string> Keys::key_of_link(const std::string& id) const {
  return is_link(id) ? std::optional(read_file(links_ / id, kMiB)) : std::nullopt;
}

bool Keys::is_link(const std::string& id) const {
  return safe_file_name(id) == id && is_file(links_ / id);
}

void Keys::withdraw(const std::string& id) const {
  if (is_link(id)) fs::remove(links_ / id);
}

}  // namespace amazons::host
