#include "league/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <chrono>

#include "core/base/errors.hpp"
#include "league/schema.hpp"

namespace amazons::host {
namespace {

constexpr int kLongestWaitMs = 30'000;

// For the SQLite::Exception that is being handled.
[[noreturn]] void pass_on(const SQLite::Exception& error) {
  const int code = error.getErrorCode();
  if (code != SQLITE_FULL && code != SQLITE_IOERR) throw;
  throw std::system_error(std::make_error_code(code == SQLITE_FULL ? std::errc::no_space_on_device
                                                                   : std::errc::io_error),
                          "cannot use the league's database");
}

Database::Json json_of(const SQLite::Column& column) {
  if (column.isNull()) return nullptr;
  return column.isInteger() ? Database::Json(column.getInt64())
                            : Database::Json(column.getString());
}

}  // namespace

struct Database::Connection : SQLite::Database {
  using SQLite::Database::Database;
};

bool holds_league(const fs::path& folder) { return is_file(folder / kDatabaseFile); }

std::int64_t unix_time() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
}

void Database::prepare(const fs::path& folder) try {
  Database database(folder);
  const auto version = [&] { return database.value("PRAGMA user_version").get<std::size_t>(); };
  if (version() > kMigrations.size())
    throw InputError("the league in {} is from a later version of amazons-host. Open it with that.",
                     shown(folder));
  if (version() == kMigrations.size()) return;
  database.rows("PRAGMA journal_mode = WAL");  // Readers then never wait.
  database.transaction([&] {
    for (std::size_t step = version(); step < kMigrations.size(); ++step)
      database.connection_->exec(kMigrations[step]);
    database.rows(fmt::format("PRAGMA user_version = {}", kMigrations.size()));
  });
} catch (const SQLite::Exception& error) {
  throw InputError(
      "{} cannot be opened: {}. Check its rights and its disk, or go back to a backup.",
      shown(folder / kDatabaseFile), error.what());
}

Database::Database(const fs::path& folder)
    : connection_(std::make_unique<Connection>((folder / kDatabaseFile).string(),
                                               SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                               kLongestWaitMs)) {
  rows("PRAGMA foreign_keys = ON");
  rows("PRAGMA synchronous = FULL");
}

Database::Database(Database&&) noexcept = default;
Database::~Database() = default;

Database::Json Database::execute(const std::string& sql, std::span<const Json> values) try {
  SQLite::Statement statement(*connection_, sql);
  for (int place = 1; const Json& given : values) {
    if (given.is_string()) statement.bind(place, given.get_ref<const std::string&>());
    if (given.is_number()) statement.bind(place, given.get<std::int64_t>());
    if (given.is_boolean()) statement.bind(place, static_cast<int>(given.get<bool>()));
    ++place;
  }
  Json all = Json::array();
  while (statement.executeStep()) {
    Json& next = all.emplace_back();
    for (int i = 0; i < statement.getColumnCount(); ++i)
      next[statement.getColumnName(i)] = json_of(statement.getColumn(i));
  }
  return all;
} catch (const SQLite::Exception& error) {
  pass_on(error);
}

void Database::for_each(const std::string& sql,
                        const std::function<void(std::span<const Id>)>& visit) try {
  SQLite::Statement statement(*connection_, sql);
  std::vector<Id> numbers(statement.getColumnCount());
  while (statement.executeStep()) {
    for (int i = 0; i < statement.getColumnCount(); ++i)
      numbers[i] = statement.getColumn(i).getInt64();
    visit(numbers);
  }
} catch (const SQLite::Exception& error) {
  pass_on(error);
}

void Database::transaction(const std::function<void()>& work) {
  rows("BEGIN IMMEDIATE");
  try {
    work();
    rows("COMMIT");
  } catch (...) {
    connection_->tryExec("ROLLBACK");  // SQLite may have done so already.
    throw;
  }
}

}  // namespace amazons::host
