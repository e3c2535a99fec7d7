#include <algorithm>

#include "os/files.hpp"
#include "os/line_buffer.hpp"
#include "os/process/capped_log.hpp"
#include "support/checks.hpp"
#include "support/samples.hpp"

namespace amazons::test {
namespace {

using namespace host;

TEST_CASE("a path is inside a folder by whole names") {
  CHECK(is_inside("/a/b", "/a"));
  CHECK(is_inside("/a", "/a"));
  CHECK(!is_inside("/ab", "/a"));
  CHECK(!is_inside("/a", "/a/b"));
}

TEST_CASE("lines come out the same however the bytes were cut") {
  const std::string_view stream = "uciok\r\n\nbestmove d1-d7/g7\n\r\nno line end";
  Random random(11);
  for (int i = 0; i < 200; ++i) {
    LineBuffer buffer;
    std::string lines;
    for (std::string_view rest = stream; !rest.empty();) {
      const std::string_view bytes = rest.substr(0, random.below(12));
      rest.remove_prefix(bytes.size());
      buffer.append(bytes);
      while (const auto line = buffer.take()) lines.append(*line).append("|");
    }
    REQUIRE(lines == "uciok||bestmove d1-d7/g7||");
    REQUIRE(buffer.unfinished_line() == "no line end");
    buffer.finish();
    REQUIRE(buffer.take() == "no line end");
    buffer.finish();
    REQUIRE(!buffer.take());
  }
}

TEST_CASE("a line of the greatest length is whole, and a longer one is not held") {
  LineBuffer buffer;
  buffer.append(std::string(kMaxLineLength, 'x') + "\r");
  CHECK(!buffer.take());
  buffer.append("\n");
  CHECK(buffer.take().value().size() == kMaxLineLength);
  buffer.append(std::string(kMaxLineLength + 2, 'x'));
  CHECK(buffer.take().value().size() > kMaxLineLength);
  CHECK(buffer.unfinished_line().empty());
}

TEST_CASE("a log keeps both ends of a flood, and counts the rest") {
  CappedLog log;
  log.append("first\n");
  CHECK(log.text() == "first\n");
  for (int i = 0; i < 1000; ++i) log.append(std::string(1000, 'x'));
  log.append("last\n");
  const std::string text = log.text();
  CHECK(text.size() < 128 * kKiB);
  CHECK(text.starts_with("first\nx"));
  CHECK(text.ends_with("xlast\n"));
  const std::size_t left_out = std::stoul(text.substr(text.find('[') + 1));
  CHECK(left_out + std::ranges::count(text, 'x') == 1000 * 1000);
  log.clear();
  CHECK(log.text().empty());
}

TEST_CASE("a log's last lines are few, short and printable") {
  CappedLog log;
  log.append("0\n1\n2\n3\n\n4\n5\n6\n\x1b[7\r\n" + std::string(500, 'x'));
  CHECK(log.last_lines() == "1\n2\n3\n4\n5\n6\n?[7\n" + std::string(240, 'x') + "...");
}

}  // namespace
}  // namespace amazons::test
