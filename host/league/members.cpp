#include "league/members.hpp"

#include <map>
#include <random>
#include <set>

#include "core/base/json.hpp"
#include "os/decoding.hpp"
#include "server/keys.hpp"

namespace amazons::host {
namespace {

constexpr std::size_t kLongestNameOfMember = 200;
constexpr std::size_t kMostMembersOfLeague =
    1900;  // With the marks' opponents, they must fit in a run.
constexpr std::string_view kMemberCaller = "member-";

std::string unused_pseudonym(Database& database) {
  constexpr std::array kQualities{"Amber",  "Bold",   "Brisk",  "Calm",   "Clever", "Copper",
                                  "Daring", "Eager",  "Gentle", "Golden", "Hardy",  "Jolly",
                                  "Keen",   "Lively", "Lucky",  "Merry",  "Nimble", "Patient",
                                  "Quiet",  "Rapid",  "Silver", "Steady", "Swift",  "Wise"};
  constexpr std::array kAnimals{"Badger", "Beaver",  "Bison", "Crane",  "Dolphin", "Falcon",
                                "Finch",  "Fox",     "Gecko", "Hare",   "Heron",   "Ibis",
                                "Jaguar", "Kestrel", "Lynx",  "Marten", "Otter",   "Owl",
                                "Panda",  "Puffin",  "Raven", "Robin",  "Tiger",   "Wren"};
  constexpr int kTriesWithoutNumber = 20;
  std::random_device random;
  for (int tries = 0;; ++tries) {
    std::string name = fmt::format("{} {}", kQualities[random() % kQualities.size()],
                                   kAnimals[random() % kAnimals.size()]);
    if (tries >= kTriesWithoutNumber)
      name += fmt::format(" {}", 2 + random() % kTriesWithoutNumber);
    if (database.value("SELECT id FROM members WHERE pseudonym = ?", name).is_null()) return name;
  }
}

std::string checked_name(const std::string& typed) {
  const bool is_plain = is_utf8(typed) && excerpt(typed, typed.size()) == typed &&
                        typed.size() <= kLongestNameOfMember;
  const std::string name = is_plain ? composed(std::string(trim(typed))) : "";
  if (name.empty() || name.starts_with(kNameOfLevels)) {
    throw InputError(
        "'{}' cannot be a member's name or ID. Give one line of at most {} bytes, which does not "
        "begin with Otrera.",
        excerpt(utf8_only(typed)), kLongestNameOfMember);
  }
  return name;
}

std::string free_name(Database& database, const std::string& name) {
  Words taken;
  for (const auto& row : database.rows("SELECT name FROM members WHERE instr(name, ?) = 1", name))
    taken.push_back(row["name"]);
  return unused_name(name, taken);
}

Words key_of_name(const std::string& name) { return words_of_name(folded(name)); }

struct KnownMember {
  Id id;
  std::string student;
  bool has_id;
};

using Namesakes = std::vector<KnownMember>;

std::map<Words, Namesakes> members_by_name(Database& database) {
  std::map<Words, Namesakes> members;
  for (const auto& row : database.rows("SELECT id, student, student_id FROM members ORDER BY id")) {
    members[key_of_name(row["student"])].push_back(
        {row["id"], row["student"], row["student"] != row["student_id"]});
  }
  return members;
}

// Somebody who was invited by name alone is the one of that name in a later roster, and the
// reverse. Returns the name that they are known by.
std::optional<std::string> known_member(Database& database, const Invitee& invitee,
                                        Namesakes& namesakes, bool is_name_repeated) {
  const auto same = database.value("SELECT student FROM members WHERE student_id = ?", invitee.id);
  if (!same.is_null()) return same.get<std::string>();
  if (invitee.id == invitee.name)
    return namesakes.empty() ? std::nullopt : std::optional(namesakes.front().student);
  const auto named = std::ranges::find(namesakes, false, &KnownMember::has_id);
  if (named == namesakes.end()) return std::nullopt;
  if (is_name_repeated) {
    throw InputError(
        "'{}' was invited by name, and the list has several of that name. First give a roster "
        "with only that member's line.",
        invitee.name);
  }
  database.rows("UPDATE members SET student_id = ? WHERE id = ?", invitee.id, named->id);
  named->has_id = true;
  return named->student;
}

// One who has no ID gets their name for it.
std::vector<Invitee> checked_list(const std::vector<Invitee>& invitees) {
  std::vector<Invitee> list;
  std::set<std::string> ids;
  std::set<Words> bare_names;
  for (const Invitee& invitee : invitees) {
    const std::string name = checked_name(invitee.name);
    const std::string id = invitee.id.empty() ? name : checked_name(invitee.id);
    if (!ids.insert(id).second || (id == name && !bare_names.insert(key_of_name(name)).second))
      throw InputError("'{}' is in the list twice. Take one out, or tell the two apart.", id);
    list.push_back({name, id});
  }
  return list;
}

}  // namespace

Invited invite_members(Database& database, const std::vector<Invitee>& invitees) {
  const std::vector<Invitee> list = checked_list(invitees);
  std::map<Words, std::size_t> times_listed;
  for (const Invitee& invitee : list) ++times_listed[key_of_name(invitee.name)];
  Invited invited;
  database.transaction([&] {
    auto members = members_by_name(database);
    for (const Invitee& invitee : list) {
      const auto& [name, id] = invitee;
      const Words key = key_of_name(name);
      if (const auto known = known_member(database, invitee, members[key], times_listed[key] > 1)) {
        invited.already.push_back(*known);
        continue;
      }
      if (database.value("SELECT count(*) FROM members") >= kMostMembersOfLeague)
        throw InputError("a league has at most {} members. Split it.", kMostMembersOfLeague);
      const Id member = database.value(
          "INSERT INTO members (name, pseudonym, student, student_id) VALUES (?, ?, ?, ?) "
          "RETURNING id",
          free_name(database, name), unused_pseudonym(database), name, id);
      members[key].push_back({member, name, id != name});
      invited.members.push_back(renew_link(database, member));
      if (invited.members.back().name != name)
        invited.namesakes.push_back(invited.members.back().name);
    }
  });
  return invited;
}

std::string to_json(const Invited& invited) {
  nlohmann::json members = nlohmann::json::array();
  for (const auto& [name, key, link] : invited.members)
    members.push_back({{"name", name}, {"key", key}, {"link", link}});
  return json_text({{"members", members},
                    {"already_members", invited.already},
                    {"namesakes", invited.namesakes}});
}

Invitation renew_link(Database& database, Id member) {
  constexpr std::size_t kDigitsOfMember = 8;
  const std::string key = make_key();
  const auto name = database.value("UPDATE members SET key_hash = ? WHERE id = ? RETURNING name",
                                   id_of_key(key), member);
  if (name.is_null()) throw InputError("There is no member {}. Reload the page.", member);
  const auto address = database.setting("address");
  return {name, key,
          fmt::format("{}?guest={}&key={}",
                      address.is_null() ? fmt::format("http://127.0.0.1:{}/", kDefaultPort)
                                        : address.get<std::string>(),
                      id_of_key(key).substr(0, kDigitsOfMember), key)};
}

std::string make_organiser_key(Database& database) {
  std::string key = make_key();
  database.rows("INSERT INTO organiser_keys VALUES (?)", id_of_key(key));
  return key;
}

Caller identify_in_league(Database& database, const std::string& key) {
  const std::string hash = id_of_key(key);
  if (const auto member = database.value("SELECT id FROM members WHERE key_hash = ?", hash);
      !member.is_null())
    return {Access::guest, caller_id_of(member)};
  return database.value("SELECT hash FROM organiser_keys WHERE hash = ?", hash).is_null()
             ? Caller{}
             : Caller{Access::owner, hash};
}

std::string caller_id_of(Id member) { return fmt::format("{}{}", kMemberCaller, member); }

std::optional<Id> member_of_caller(std::string_view id) {
  return take_prefix(id, kMemberCaller) ? parse_integer(id) : std::nullopt;
}

HandIn hand_in_of_member(Database& database, Id member) {
  const auto row = database.row("SELECT student_id, student FROM members WHERE id = ?", member);
  return {row.at("student_id"), row.at("student")};
}

}  // namespace amazons::host
