#include "bots/settings/contest_file.hpp"

#include <fmt/format.h>
#include <chrono>
#include <cmath>
#include <ctime>
#include <map>
#include <sstream>

#include "bots/settings/bot_file.hpp"
#include "bots/settings/toml_file.hpp"
#include "bots/spec/spec.hpp"
#include "core/base/text.hpp"

namespace amazons::host {

namespace {

constexpr std::size_t kMostMarks = 100;
constexpr double kMostPoints = 1'000'000;
constexpr std::int64_t kMostUploads = 10'000;
const Words kKeysOfLeague{"title", "deadline", "uploads", "public", "pseudonyms"};

std::string plain_key(const toml::key& key) { return replace_all(lower(key.str()), "_", "-"); }

// Without an offset it is in this machine's time zone.
std::int64_t read_deadline(const toml::node& node) {
  const auto moment = node.value<toml::date_time>();
  if (!moment)
    throw InputError(
        "deadline must be a date with a time, without quotes: 2030-05-31T18:00:00+02:00.");
  const auto& [date, time, offset] = *moment;
  std::tm parts{};
  parts.tm_year = date.year - 1900;
  parts.tm_mon = date.month - 1;
  parts.tm_mday = date.day;
  parts.tm_hour = time.hour;
  parts.tm_min = time.minute;
  parts.tm_sec = time.second;
  parts.tm_isdst = -1;
  if (!offset) return std::mktime(&parts);
  using namespace std::chrono;
  const auto utc = sys_days(year(date.year) / date.month / date.day) + hours(time.hour) +
                   minutes(time.minute - offset->minutes) + seconds(time.second);
  return utc.time_since_epoch().count();
}

bool read_switch(const std::string& key, const toml::node& node) {
  return parse_switch(key, text_of(node, key));
}

class ContestReader {
 public:
  ContestReader(const fs::path& path, const Words& keys) : contest_{path}, keys_(keys) {}

  ContestFile read() {
    const toml::table table = parse_toml(read_file(contest_.path, kMiB), contest_.path);
    const toml::table* defaults = nullptr;
    const toml::array* marks = nullptr;
    const toml::table* league = nullptr;
    for_each_key(table, contest_.path, [&](const toml::key& key, const toml::node& node) {
      if (plain_key(key) == "defaults") {
        defaults = node.as_table();
        if (defaults == nullptr) throw InputError("defaults must be a section: [defaults].");
      } else if (plain_key(key) == "league") {
        league = node.as_table();
        if (league == nullptr) throw InputError("league must be a section: [league].");
      } else if (plain_key(key) == "marks") {
        marks = node.as_array();
        if (!node.is_array_of_tables())
          throw InputError("each mark must begin with [[marks]], in two pairs of brackets.");
      } else {
        read_flag(key, node);
      }
    });
    if (defaults != nullptr) take_defaults(*defaults);
    if (league != nullptr)
      for_each_key(*league, contest_.path, [&](const toml::key& key, const toml::node& node) {
        read_key_of_league(plain_key(key), node);
      });
    for (std::size_t i = 0; marks != nullptr && i < marks->size(); ++i)
      read_mark(*(*marks)[i].as_table());
    return contest_;
  }

 private:
  void read_flag(const toml::key& written, const toml::node& node) {
    const std::string key = plain_key(written);
    if (std::ranges::count(keys_, key) == 0) {
      Words known = keys_;
      known.insert(known.end(), {"defaults", "marks"});
      if (std::ranges::count(kKeysOfLeague, key) > 0)
        throw InputError("there is no key '{}' here. Put it under [league].", key);
      const bool is_of_bot = key == "kind" || key == "command" || key == "build";
      throw InputError("there is no key '{}'{}", excerpt(key),
                       is_of_bot ? " here. Put it under [defaults]."
                                 : "." + did_you_mean(key, known) +
                                       " The keys are the flags of 'tournament --help'.");
    }
    Words values;
    if (const auto* list = node.as_array()) {
      for (const toml::node& value : *list) values.push_back(text_of(value, key));
    } else {
      values = {text_of(node, key)};
    }
    contest_.flags.push_back({"--" + key, values, written.source().begin.line});
  }

  // In TOML, a line that is added at the end of the file belongs to its last section.
  void refuse_stray_flag(const std::string& key) const {
    if (std::ranges::count(keys_, key) > 0) {
      throw InputError(
          "{} is in a section, where it means nothing. Move it above the first [section].", key);
    }
  }

  void take_defaults(const toml::table& table) {
    for_each_key(table, contest_.path, [&](const toml::key& key, const toml::node&) {
      if (std::ranges::count(key_names(), plain_key(key)) == 0) refuse_stray_flag(plain_key(key));
    });
    read_defaults(table, contest_.path);
    contest_.defaults = (std::ostringstream() << table).str();
  }

  void read_key_of_league(const std::string& key, const toml::node& node) {
    LeagueSettings& league = contest_.league;
    if (key == "title") {
      league.title = excerpt(text_of(node, key), 200);
    } else if (key == "deadline") {
      league.deadline = read_deadline(node);
    } else if (key == "uploads") {
      league.uploads = integer_between(key, text_of(node, key), 1, kMostUploads);
    } else if (key == "public" || key == "pseudonyms") {
      (key == "public" ? league.is_public : league.has_pseudonyms) = read_switch(key, node);
    } else {
      refuse_stray_flag(key);
      throw InputError("[league] has no key '{}'.{} It takes {}.", excerpt(key),
                       did_you_mean(key, kKeysOfLeague), one_of(kKeysOfLeague));
    }
  }

  void read_mark(const toml::table& table) {
    ContestFile::Mark mark{.name = {}, .opponent = {}, .line = table.source().begin.line};
    Words missing{"opponent", "wins", "points"};
    for_each_key(table, contest_.path, [&](const toml::key& key, const toml::node& node) {
      read_key_of_mark(plain_key(key), text_of(node, key.str()), mark);
      std::erase(missing, plain_key(key));
    });
    if (!missing.empty()) {
      throw InputError("{}this mark has no '{}'. Each needs opponent, wins and points.",
                       contest_.place(mark.line), missing.front());
    }
    if (contest_.marks.size() == kMostMarks) {
      throw InputError("{}there are over {} marks, which is the limit.", contest_.place(mark.line),
                       kMostMarks);
    }
    contest_.marks.push_back(std::move(mark));
  }

  void read_key_of_mark(const std::string& key, const std::string& value,
                        ContestFile::Mark& mark) const {
    if (key == "name") {
      mark.name = excerpt(value, 200);
    } else if (key == "opponent") {
      mark.opponent = value;
    } else if (key == "wins") {
      mark.wins = integer_between(key, value, 0, INT32_MAX);
    } else if (key == "points") {
      mark.points = parse_decimal(value).value_or(-1);
      if (mark.points < 0 || mark.points > kMostPoints || std::isnan(mark.points)) {
        throw InputError("points is '{}', but must be a number from 0 to {:.0f}.", excerpt(value),
                         kMostPoints);
      }
    } else {
      refuse_stray_flag(key);
      throw InputError("a mark has no key '{}'.{} Its keys are name, opponent, wins and points.",
                       excerpt(key), did_you_mean(key, {"name", "opponent", "wins", "points"}));
    }
  }

  ContestFile contest_;
  const Words& keys_;
};

}  // namespace

std::string ContestFile::place(std::size_t line) const {
  return fmt::format("{}, line {}: ", shown(path), line);
}

ContestFile read_contest_file(const fs::path& path, const Words& keys) {
  return ContestReader(path, keys).read();
}

}  // namespace amazons::host
