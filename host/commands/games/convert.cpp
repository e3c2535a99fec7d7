#include <sstream>

#include "commands/commands.hpp"
#include "commands/games/format_flags.hpp"
#include "core/base/text.hpp"
#include "core/records/game_writer.hpp"
#include "os/console.hpp"
#include "os/decoding.hpp"

namespace amazons::host {

namespace {

// Up to here, an error leaves stdout empty.
constexpr std::size_t kOutputHeldBack = 8 * kMiB;

std::string read_as_utf8(const fs::path& file, const std::string& encoding) {
  if (auto text = decode_to_utf8(read_file(file, kLargestFileKept), encoding))
    return *std::move(text);
  throw InputError("{} is not in {}. Name another --encoding.", shown(file), excerpt(encoding));
}

int run_convert(const Arguments& arguments) {
  GameWriter writer(*chosen_format(arguments, "--to"));
  ReadOptions options{
      .on_note = print_note, .wants_names = true, .format = chosen_format(arguments, "--from")};
  std::size_t skipped = 0;
  if (arguments.has("--skip-bad")) {
    options.on_bad_game = [&](const std::string& problem) {
      ++skipped;
      print_warning(problem);
    };
  }
  const auto add = [&](GameRecord&& record) {
    writer.add(record);
    if (writer.text().size() < kOutputHeldBack) return;
    write_output(writer.text());
    writer.text().clear();
  };
  for (const std::string& file : arguments.all("FILE")) {
    if (const auto encoding = arguments.find("--encoding")) {
      std::istringstream text(read_as_utf8(file, *encoding));
      for_each_game(text, shown(file), options, add);
    } else {
      for_each_game_in(file, options, add);
    }
  }
  write_output(writer.finish(print_note));
  if (skipped > 0) print_note(fmt::format("left out {}.", count_of(skipped, "bad game")));
  return kExitDone;
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Print games from files of any format as PGN, SGF or JSON",
      {{"FILE", "", "Files of games; without --from, the format is told from the content",
        Count::at_least_one},
       {"--to", "FORMAT", one_of(format_names(true)), Count::one, format_names(true)},
       {"--from", "FORMAT", one_of(format_names(false)), Count::at_most_one, format_names(false)},
       {"--skip-bad", "", "Leave out the games that cannot be read, and list them"},
       {"--encoding", "NAME", "Of files that are not UTF-8 and do not say so, such as gbk"}},
      "amazons-host convert games.sgf --to pgn",
      run_convert};
}

}  // namespace amazons::host
