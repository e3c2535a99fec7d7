// The owner's key, and those of the links that guests were given. They last across restarts, and
// the servers of one user share them. Threads may share this.
#pragma once

#include <optional>
#include <string>

#include "os/files.hpp"
#include "server/http/route.hpp"

namespace amazons::host {

// A key goes by this wherever it is looked up or stored with something else, so the time that a
// comparison takes tells nothing of it.
std::string id_of_key(std::string_view key);
std::string make_key();

// Makes the folder, for this user alone. Throws InputError.
fs::path private_data_folder();

class Keys {
 public:
  explicit Keys(const fs::path& folder);

  const std::string& of_owner() const { return of_owner_; }
  Caller identify(const std::string& key) const;

  // Returns the link's id.
  std::string make_link() const;
  // Nothing once it is withdrawn.
  std::optional<std::string> key_of_link(const std::string& id) const;
  bool is_link(const std::string& id) const;
  void withdraw(const std::string& id) const;

 private:
  fs::path links_;
  std::string of_owner_;
};

}  // namespace amazons::host
