// A league's SQLite file. A connection is cheap, and is for one thread at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>

#include "os/files.hpp"

namespace amazons::host {

using Id = std::int64_t;

inline constexpr std::string_view kDatabaseFile = "league.db";
inline constexpr std::int64_t kSecondsInDay = 86'400;

bool holds_league(const fs::path& folder);
std::int64_t unix_time();

// A full or failing disk is a std::system_error.
class Database {
 public:
  using Json = nlohmann::json;

  // Makes the file, or brings it up to this version. Throws InputError.
  static void prepare(const fs::path& folder);

  explicit Database(const fs::path& folder);
  Database(Database&&) noexcept;
  ~Database();

  // Each row is an object, with its columns' names as keys.
  template <class... Values>
  Json rows(const std::string& sql, const Values&... values) {
    return execute(sql, std::array<Json, sizeof...(values)>{Json(values)...});
  }

  // The first row, or the first value of a single column. Null if there is none.
  template <class... Values>
  Json row(const std::string& sql, const Values&... values) {
    Json all = rows(sql, values...);
    return all.empty() ? Json() : std::move(all.front());
  }
  template <class... Values>
  Json value(const std::string& sql, const Values&... values) {
    Json first = row(sql, values...);
    return first.is_null() ? first : std::move(first.front());
  }

  // For many rows of numbers.
  void for_each(const std::string& sql, const std::function<void(std::span<const Id>)>& visit);

  // All of it is on the disk afterwards, or none. Other writers wait.
  void transaction(const std::function<void()>& work);

  Json setting(const std::string& name) {
    return value("SELECT value FROM settings WHERE name = ?", name);
  }
  void set(const std::string& name, const std::string& text) {
    rows("REPLACE INTO settings VALUES (?, ?)", name, text);
  }

 private:
  struct Connection;

  Json execute(const std::string& sql, std::span<const Json> values);

  std::unique_ptr<Connection> connection_;
};

}  // namespace amazons::host
