#include "league/uploads.hpp"

#include "bots/store/cache.hpp"
#include "league/folders.hpp"
#include "os/folders.hpp"
#include "os/locked_file.hpp"
#include "server/http/route.hpp"

namespace amazons::host {
namespace {

constexpr std::int64_t kMostWaitingVersions = 10;
constexpr std::size_t kLongestFileName = 200;
constexpr std::chrono::minutes kTrialsInDay{30};
constexpr std::size_t kBytesInDay = 512 * kMiB;

}  // namespace

void require_time_left(const LeagueTerms& terms) {
  if (terms.is_past_deadline())
    throw Refusal(403, "The deadline has passed, so the versions are frozen.");
}

std::string why_over_budget(Database& database, Id member) {
  const auto used = database.row(
      "SELECT coalesce(sum(trial_ms), 0) AS ms, coalesce(sum(bytes), 0) AS bytes FROM versions "
      "WHERE member = ? AND uploaded > ?",
      member, unix_time() - kSecondsInDay);
  if (used["ms"] < whole_ms(kTrialsInDay) && used["bytes"] < kBytesInDay) return "";
  return fmt::format(
      "Your uploads of the last 24 hours have had their {} minutes of building and trying, or "
      "their {} MiB. Upload it again later.",
      kTrialsInDay.count(), kBytesInDay / kMiB);
}

void charge_version(Database& database, Id version, Duration time, std::size_t bytes) {
  database.rows("UPDATE versions SET trial_ms = trial_ms + ?, bytes = max(bytes, ?) WHERE id = ?",
                whole_ms(time), bytes, version);
}

std::int64_t uploads_left(Database& database, const LeagueTerms& terms, Id member) {
  const std::int64_t used =
      database.value("SELECT count(*) FROM versions WHERE member = ? AND uploaded > ?", member,
                     unix_time() - kSecondsInDay);
  return std::max<std::int64_t>(terms.settings.uploads - used, 0);
}

void require_room_for_upload(Database& database, const LeagueTerms& terms, Id member,
                             const std::string& file) {
  require_time_left(terms);
  if (file.empty() || file.size() > kLongestFileName || !is_utf8(file) ||
      safe_file_name(file) != file) {
    throw InputError(
        "file is '{}', but must be a name like bot.zip, with no leading dot or dash, and none of / "
        "\\ : * ? \" < > |.",
        excerpt(utf8_only(file)));
  }
  if (uploads_left(database, terms, member) == 0) {
    throw Refusal(429, fmt::format("You have had your {} of the last 24 hours. Try again later.",
                                   count_of(terms.settings.uploads, "upload")));
  }
  if (const std::string cause = why_over_budget(database, member); !cause.empty())
    throw Refusal(429, cause);
  if (database.value("SELECT count(*) FROM versions WHERE member = ? AND state = 'waiting'",
                     member) >= kMostWaitingVersions) {
    throw Refusal(429,
                  fmt::format("{} uploads of yours are waiting already. Let them be tried first.",
                              kMostWaitingVersions));
  }
}

Id add_version(Database& database, const LeagueTerms& terms, const fs::path& league, Id member,
               const std::string& named, std::string_view bytes) {
  // A browser saves a second download as "bot (1).c", and a bot's digest takes in its files' names.
  const std::string content = digest_of([&](const ByteSink& add) {
    add(lower(fs::path(named).extension().string()) + '/');
    add(bytes);
  });
  const auto earlier =
      database.value("SELECT file FROM versions WHERE member = ? AND content = ? AND bot NOTNULL",
                     member, content);
  const std::string file = earlier.is_null() ? named : earlier.get<std::string>();
  if (bytes.empty())
    throw InputError(
        "The upload is empty. Send the file as the body, as with curl --data-binary @{}.",
        excerpt(file));
  const ScratchFolder scratch(league);
  const fs::path draft = scratch.path() / "upload";
  fs::create_directory(draft);
  require_room_for_upload(database, terms, member, file);
  AppendFile upload(draft / file);
  upload.append(bytes);
  upload.sync();
  Id version = 0;
  // The deadline is looked at under the lock, so the final cannot begin without an upload that was
  // in time.
  database.transaction([&] {
    require_room_for_upload(database, terms, member, file);
    version = database.value(
        "INSERT INTO versions (member, file, uploaded, bytes, content) VALUES (?, ?, ?, ?, ?) "
        "RETURNING id",
        member, file, unix_time(), bytes.size(), content);
    const fs::path folder = folder_of_upload(league, version);
    remove_folder(folder);  // An upload that was never acknowledged may have had that number.
    fs::create_directories(folder.parent_path());
    fs::rename(draft, folder);
  });
  return version;
}

}  // namespace amazons::host
