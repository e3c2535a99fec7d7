#include <fstream>
#include <future>
#include <sstream>

#include "commands/commands.hpp"
#include "core/base/text.hpp"
#include "core/game/game_json.hpp"
#include "core/records/formats/pgn.hpp"
#include "core/records/formats/sgf.hpp"
#include "core/records/game_reader.hpp"
#include "os/console.hpp"
#include "os/decoding.hpp"

namespace amazons::host {

namespace {

// Up to here, an error leaves stdout empty.
constexpr std::size_t kOutputHeldBack = 8 * kMiB;
constexpr std::size_t kGamesInBatch = 200;

struct OutputFormat {
  std::string_view name;
  std::string (*write)(const GameRecord& record);
  std::string_view before = {};
  std::string_view between = {};
  std::string_view after = {};
};

constexpr std::array<OutputFormat, 3> kOutputFormats{{
    {"pgn", to_pgn},
    {"sgf", to_sgf},
    {"json", to_json_line, "{\"games\": [\n", ",\n", "\n]}\n"},
}};

const OutputFormat& chosen_format(const std::string& name) {
  const auto* const found = std::ranges::find(kOutputFormats, lower(name), &OutputFormat::name);
  if (found != kOutputFormats.end()) return *found;
  throw InputError("--to is '{}', but must be pgn, sgf or json.", excerpt(name));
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

// Writes on a second thread while the first reads on.
class Converter {
 public:
  explicit Converter(const OutputFormat& format) : format_(format), output_(format.before) {}

  void add(GameRecord&& record) {
    batch_.push_back(std::move(record));
    if (batch_.size() < kGamesInBatch) return;
    wait();
    writing_ =
        std::async(std::launch::async, [this, batch = std::exchange(batch_, {})] { write(batch); });
  }

  void finish() {
    wait();
    write(batch_);
    write_output(output_.append(format_.after));
  }

 private:
  void wait() {
    if (writing_.valid()) writing_.get();
  }

  void write(const std::vector<GameRecord>& batch) {
    for (const GameRecord& record : batch) {
      output_.append(games_++ > 0 ? format_.between : "").append(format_.write(record));
      if (output_.size() < kOutputHeldBack) continue;
      write_output(output_);
      output_.clear();
    }
  }

  const OutputFormat& format_;
  std::string output_;
  std::size_t games_ = 0;
  std::vector<GameRecord> batch_;
  std::future<void> writing_;  // Last, so that it is waited for before the rest goes.
};

int run_convert(const Arguments& arguments) {
  Converter converter(chosen_format(arguments.get("--to")));
  const ReadOptions options{.on_note = print_note, .wants_names = true};
  const auto add = [&](GameRecord&& record) { converter.add(std::move(record)); };
  for (const std::string& file : arguments.all("FILE")) {
    if (const auto encoding = arguments.find("--encoding")) {
      std::istringstream text(read_as_utf8(file, *encoding));
      for_each_game(text, shown(file), options, add);
    } else {
      std::ifstream bytes = open_file(file, kLargestGameFile);
      for_each_game(bytes, shown(file), options, add);
    }
  }
  converter.finish();
  return kExitDone;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Print games from files of any format as PGN, SGF or JSON",
          {{"FILE", "", "Files of games; the format is told from the content", Count::at_least_one},
           {"--to", "FORMAT", "pgn, sgf or json", Count::one, names_in(kOutputFormats)},
           {"--encoding", "NAME", "Of files that are not UTF-8, such as gbk or utf-16"}},
          "amazons-host convert games.sgf --to pgn",
          run_convert};
}

}  // namespace amazons::host
