#include "bots/settings/terms.hpp"

#include "bots/settings/bot_file.hpp"
#include "bots/sources/languages.hpp"
#include "bots/spec/program.hpp"
#include "core/referee/game_session.hpp"
#include "support/checks.hpp"
#include "support/folder.hpp"

namespace amazons::test {
namespace {

using namespace host;

std::string settled(const LimitValues& flags, std::string_view bot_file,
                    const std::string& keys = "", const std::string& defaults = "") {
  const TestFolder folder;
  folder.write("bot/bot.toml", bot_file);
  BotSource source = folder.find("bot" + keys);
  source.defaults = defaults;
  PlayerSpec spec = describe_bot(source, source.origin);
  settle_terms(spec, {.flags = parse_limits(flags), .has_rival = true});
  return describe_limits(spec.limits.values()) + (spec.notes.empty() ? "" : " with a note");
}

TEST_CASE("only typed keys give odds") {
  const LimitValues flags{{"movetime", "50"}};
  CHECK(settled(flags, "movetime = 5000") == "movetime=50 with a note");
  CHECK(settled(flags, "tc = '60+1'") == "movetime=50 with a note");
  CHECK(settled(flags, "movetime = 20") == "movetime=20");
  CHECK(settled(flags, "movetime = 5000", ",movetime=700") == "movetime=700");
  CHECK(settled({}, "movetime = 5000") == " with a note");
  CHECK(settled({}, "margin = 5000") == "margin=200 with a note");
  CHECK(settled({}, "memory = 900", "", "memory = 64") == "memory=64 with a note");
  CHECK(settled(flags, "", "", "movetime = 5000\nmargin = 900") == "margin=900, movetime=50");
  CHECK(settled({}, "literal-args = true\nbuild-on-change = true").empty());
}

TEST_CASE("nodes or a depth in a bot.toml buy no time") {
  const auto time_asked = [](const LimitValues& flags, std::string_view bot_file,
                             const std::string& keys = "") {
    const TestFolder folder;
    folder.write("bot/bot.toml", bot_file);
    const BotSource source = folder.find("bot" + keys);
    PlayerSpec spec = describe_bot(source, source.origin);
    settle_terms(spec, {.flags = parse_limits(flags), .has_rival = true});
    const GameSession session(Game(standard_start()), {spec.limits, {}});
    return session.request().search.movetime.value_or(0);
  };
  CHECK(time_asked({}, "nodes = 1000000000") == 100);
  CHECK(time_asked({}, "depth = 60") == 100);
  CHECK(time_asked({}, "depth = 60\nmovetime = 5000") == 100);
  CHECK(time_asked({}, "nodes = 5\ntc = '50+1'") == 100);
  CHECK(time_asked({}, "nodes = 5\nmovetime = 20") == 20);
  CHECK(time_asked({}, "depth = 60", ",nodes=5") == 0);
  CHECK(time_asked({{"nodes", "9"}}, "nodes = 5") == 0);
}

TEST_CASE("the host knows each language's tools, and tells its script among a command's words") {
  for (const Language& language : languages()) {
    CAPTURE(language.title);
    for (std::string_view tools = language.tools; !tools.empty();)
      CHECK(is_usual_tool(std::string(take_word(tools))));
    if (language.command.empty() || !language.build.empty()) continue;
    for (std::string_view extensions = language.extensions; !extensions.empty();) {
      const std::string script = "mine" + std::string(take_word(extensions));
      const std::string command = replace_all(language.command, "{0}", script);
      CHECK(name_of_command(split_outside_quotes(command, " ")) == "mine");
    }
  }
}

TEST_CASE("a class has a limit on its time and its memory, whatever is given") {
  const auto limited = [](LimitValues flags, std::string_view defaults = "") {
    add_limits_of_class(flags, read_defaults(defaults));
    return describe_limits(flags);
  };
  CHECK(limited({}) == "memory=1024, movetime=100");
  CHECK(limited({}, "kind = 'botzone'") == "memory=1024, movetime=1000");
  CHECK(limited({{"nodes", "5"}}) == "memory=1024, nodes=5, timeout=10000");
  CHECK(limited({{"tc", "9+0"}, {"memory", "64"}}) == "memory=64, tc=9+0");
  CHECK(limited({}, "movetime = 5\nmemory = 64").empty());
}

TEST_CASE("only a word with a slash, or an interpreter's script, is a path") {
  const TestFolder folder;
  folder.write("fast/file");
  folder.write("book.txt");
  folder.write("bots/bot.py");
  const BotSource source =
      folder.find("uci:sh bots/bot.py fast book.txt ./fast --book=./book.txt a/b");
  CHECK(source.origin == folder.path / "bots");
  CHECK(source.command == Words{"sh", "./bot.py", "fast", "book.txt", folder.path / "fast",
                                "--book=" + (folder.path / "book.txt").string(), "a/b"});
}

}  // namespace
}  // namespace amazons::test
