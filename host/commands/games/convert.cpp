#include <fstream>
#include <sstream>

#include "commands/commands.hpp"
#include "core/base/text.hpp"
#include "core/records/formats.hpp"
#include "core/records/game_reader.hpp"
#include "os/console.hpp"
#include "os/decoding.hpp"

namespace amazons::host {

namespace {

// Up to here, an error leaves stdout empty.
constexpr std::size_t kOutputHeldBack = 8 * kMiB;

Words output_format_names() {
  Words names;
  for (const RecordFormat* const format : record_formats()) {
    if (format->write != nullptr) names.emplace(names.begin(), format->name);
  }
  return names;
}

const RecordFormat& output_format(const std::string& name) {
  for (const RecordFormat* const format : record_formats()) {
    if (format->write != nullptr && format->name == lower(name)) return *format;
  }
  throw InputError("--to is '{}', but must be {}.", excerpt(name), one_of(output_format_names()));
}

std::string read_as_utf8(const fs::path& file, const std::string& encoding) {
  try {
    if (auto text = decode_to_utf8(read_file(file, kLargestFileKept), encoding))
      return *std::move(text);
    throw InputError("{} is not in {}. Name another --encoding.", shown(file), excerpt(encoding));
  } catch (const UnknownEncoding&) {
    throw InputError("--encoding is '{}', which is not known. Name one like gbk, utf-16 or latin1.",
                     excerpt(encoding));
  }
}

int run_convert(const Arguments& arguments) {
  const RecordFormat& format = output_format(arguments.get("--to"));
  const ReadOptions options{.on_note = print_note, .wants_names = true};
  std::string output(format.before);
  std::string_view separator;
  const auto add = [&](GameRecord&& record) {
    output.append(std::exchange(separator, format.between)).append(format.write(record));
    if (output.size() < kOutputHeldBack) return;
    write_output(output);
    output.clear();
  };
  for (const std::string& file : arguments.all("FILE")) {
    if (const auto encoding = arguments.find("--encoding")) {
      std::istringstream text(read_as_utf8(file, *encoding));
      for_each_game(text, shown(file), options, add);
    } else {
      std::ifstream bytes = open_file(file, kLargestGameFile);
      for_each_game(bytes, shown(file), options, add);
    }
  }
  write_output(output.append(format.after));
  return kExitDone;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Print games from files of any format as PGN, SGF or JSON",
          {{"FILE", "", "Files of games; the format is told from the content", Count::at_least_one},
           {"--to", "FORMAT", one_of(output_format_names()), Count::one, output_format_names()},
           {"--encoding", "NAME", "Of files that are not UTF-8, such as gbk or utf-16"}},
          "amazons-host convert games.sgf --to pgn",
          run_convert};
}

}  // namespace amazons::host
