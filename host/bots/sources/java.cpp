#include "bots/sources/java.hpp"

#include <algorithm>
#include <utility>
#include "bots/spec/own_files.hpp"
#include "core/base/text.hpp"
#include "os/decoding.hpp"
#include "os/files.hpp"

namespace amazons::host {

namespace {

struct Outline {
  std::string package;
  std::string public_class;
  std::string main_class;
};

Outline outline_of(std::string_view code) {
  Outline outline;
  std::string_view before;
  std::string_view top_class;
  bool is_public = false;
  for (int depth = 0; !code.empty();) {
    const std::string_view token = take_token(code);
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (before == "void" && token == "main" && outline.main_class.empty())
      outline.main_class = top_class;
    if (depth == 0 && before == "package") outline.package = std::string(token) + ".";
    if (depth == 0 && token == "public") is_public = true;
    if (depth == 0 &&
        (before == "class" || before == "enum" || before == "interface" || before == "record")) {
      top_class = token;
      if (std::exchange(is_public, false)) outline.public_class = token;
    }
    before = token;
  }
  return outline;
}

// A copy that has the name of its public class, and no byte-order mark.
fs::path fit_for_javac(const SourceFile& file, const fs::path& folder) {
  const std::string bytes = read_file(file.path, kRoomForBot.most_bytes);
  std::string_view text = bytes;
  take_prefix(text, kByteOrderMark);
  const std::string name = outline_of(file.bare).public_class;
  fs::path copy = folder / (name.empty() ? file.path.stem().string() : safe_file_name(name));
  copy += ".java";
  if (text.size() == bytes.size() && copy.filename() == file.path.filename()) return file.path;
  write_file(copy, text);
  return copy;
}

}  // namespace

Words javac_command(const ProgramSources& sources) {
  // Latin-1 has a letter for every byte, so no quote or line end is lost. Windows has more letters.
  const auto fits_windows = [](const SourceFile* file) {
    return decode_to_utf8(read_file(file->path, kRoomForBot.most_bytes), "windows-1252")
        .has_value();
  };
  const auto other = [&]() -> std::string {
    if (!sources.encoding.empty()) return sources.encoding;
    return std::ranges::all_of(sources.files, fits_windows) ? "windows-1252" : "ISO-8859-1";
  };
  const bool is_utf8 = std::ranges::all_of(sources.files, &SourceFile::is_utf8);
  Words words{"javac",     "-proc:none",
              "-encoding", is_utf8 ? "UTF-8" : other(),
              "-d",        std::string(kClassesFolder)};
  for (const SourceFile* const file : sources.files) {
    const fs::path folder = sources.root / kBuildFolder / std::to_string(words.size());
    words.push_back(sources.from_root(fit_for_javac(*file, folder)));
  }
  return words;
}

Recipe compile_java(const ProgramSources& sources) {
  return {{javac_command(sources)},
          {"java", "-cp", std::string(kClassesFolder), main_class_of(*sources.main)}};
}

std::string main_class_of(const SourceFile& file) {
  const Outline outline = outline_of(file.bare);
  return outline.package + outline.main_class;
}

}  // namespace amazons::host
