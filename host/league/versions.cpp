#include "league/versions.hpp"

#include "core/game/game_json.hpp"
#include "core/journal/header.hpp"
#include "league/members.hpp"
#include "league/uploads.hpp"
#include "runner/entries/field.hpp"
#include "runner/hand_ins/intake.hpp"

namespace amazons::host {
namespace {

constexpr std::int64_t kSecondsBeforeRetry = 1800;

void let_play(Database& database, Id version) {
  database.rows(
      "UPDATE versions SET state = 'retired' WHERE state = 'playing' AND member = (SELECT member "
      "FROM versions WHERE id = ?)",
      version);
  database.rows("UPDATE versions SET state = 'playing' WHERE id = ?", version);
}

void let_latest_play(Database& database, const nlohmann::json& member) {
  const auto best = database.value(R"(SELECT v.id FROM versions v JOIN members m ON m.id = v.member
      WHERE v.member = ? AND bot NOTNULL AND NOT is_withdrawn AND key_hash NOTNULL ORDER BY state = 'playing' DESC, v.id IS last_playing DESC, v.id DESC)",
                                   member);
  if (!best.is_null()) let_play(database, best);
}

// Those that are older than `before`.
void give_up_waiting(Database& database, const nlohmann::json& member, std::string_view cause,
                     Id before = INT64_MAX) {
  database.rows(
      "UPDATE versions SET state = 'retired', problem = 'It was never tried, since ' || ? WHERE "
      "member = ? AND state = 'waiting' AND id < ?",
      cause, member, before);
}

}  // namespace

bool is_frozen(Database& database) { return !database.setting(kFrozen).is_null(); }

void settle_version(Database& database, Id version, const Entry& tried, std::string problem,
                    const std::string& notes) {
  database.transaction([&] {
    const auto member =
        database.value("SELECT member FROM versions WHERE id = ? AND state = 'waiting'", version);
    if (member.is_null()) return;  // It has been withdrawn meanwhile.
    if (!database
             .value("SELECT v.id FROM versions v JOIN bots b ON b.id = bot WHERE is_withdrawn AND "
                    "b.member = ? AND identity = ?",
                    member, tried.bot.digest)
             .is_null()) {
      problem = "The organiser has withdrawn a version with these very files. Ask them why.";
    }
    database.rows(
        "UPDATE versions SET state = 'broken', problem = nullif(?, ''), notes = nullif(?, '') "
        "WHERE id = ?",
        problem, notes, version);
    if (!problem.empty()) return;
    const Id bot = database.value(
        "INSERT INTO bots (member, identity, entry) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET "
        "entry = excluded.entry RETURNING id",
        member, tried.bot.digest, to_json_line(tried));
    database.rows("UPDATE versions SET bot = ? WHERE id = ?", bot, version);
    give_up_waiting(database, member, "a later upload took its place.", version);
    let_play(database, version);
  });
}

void put_off_version(Database& database, Id version, const std::string& problem) {
  database.transaction([&] {
    const auto member = database.value(
        "UPDATE versions SET problem = ?, retry = ? WHERE id = ? AND state = 'waiting' RETURNING "
        "member",
        problem, unix_time() + kSecondsBeforeRetry, version);
    give_up_waiting(database, member, "a later upload took its place.", version);
  });
}

void go_back_to_version(Database& database, const LeagueTerms& terms, Id version) {
  database.transaction([&] {
    require_time_left(terms);
    const auto member = database.value(
        "SELECT member FROM versions WHERE id = ? AND bot NOTNULL AND NOT is_withdrawn", version);
    if (member.is_null())
      throw Conflict("That version has never worked, or was withdrawn. Choose another.");
    // Or one that is still waiting would later take its place.
    give_up_waiting(database, member, "you went back to another version.");
    let_play(database, version);
  });
}

void withdraw_version(Database& database, Id version) {
  database.transaction([&] {
    if (is_frozen(database))
      throw Conflict("The final has begun with that version. To play it anew, see the manual.");
    const auto row = database.row("SELECT member, bot FROM versions WHERE id = ?", version);
    // The same files may have been sent more than once.
    database.rows(
        "UPDATE versions SET is_withdrawn = 1, state = iif(state = 'broken', state, 'retired') "
        "WHERE id = ? OR bot = ?",
        version, row.at("bot"));
    let_latest_play(database, row.at("member"));
  });
}

void remove_member(Database& database, Id member) {
  database.transaction([&] {
    if (database.value("UPDATE members SET key_hash = NULL WHERE id = ? RETURNING id", member)
            .is_null())
      throw InputError("There is no member {}. Reload the page.", member);
    if (is_frozen(database)) return;
    give_up_waiting(database, member, "its member was removed.");
    const auto playing = database.value(
        "UPDATE versions SET state = 'retired' WHERE member = ? AND state = 'playing' RETURNING id",
        member);
    database.rows("UPDATE members SET last_playing = coalesce(?, last_playing) WHERE id = ?",
                  playing, member);
  });
}

Invitation bring_back_member(Database& database, Id member) {
  Invitation invitation;
  database.transaction([&] {
    invitation = renew_link(database, member);
    if (!is_frozen(database)) let_latest_play(database, member);
    database.rows("UPDATE members SET last_playing = NULL WHERE id = ?", member);
  });
  return invitation;
}

Entry entry_of_bot(Database& database, Id bot) {
  const auto row = database.row("SELECT member, identity, entry FROM bots WHERE id = ?", bot);
  if (row.at("member").is_null()) {
    const std::string name = row["identity"];
    const auto rung = std::ranges::find(ladder(), name, &Rung::name);
    if (rung == ladder().end()) throw InputError("{} is no longer a rung. Choose another.", name);
    return entry_of(*rung);
  }
  const Entry tried = entry_from_json(parse_json(row["entry"].get<std::string>()));
  return as_hand_in(tried.bot, hand_in_of_member(database, row["member"]));
}

}  // namespace amazons::host
